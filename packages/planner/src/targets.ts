import type { Plan, Slice } from "@brunchkit/plan-contract";
import type { Verification } from "@brunchkit/plan-contract/internal";
import type { NewTest, Project } from "@brunchkit/toolchain-profiles/internal";
import type { Setting } from "./setting.js";

const MAX_TRIES = 100;

/** Names new test files as the repository does. No two are the same, and none is a file that is there or in `taken`. */
export function targetNamer(
  { listing, projects }: Setting,
  taken: readonly string[] = [],
): (test: NewTest) => Verification[] {
  const used = new Set([...listing.files, ...taken].map((file) => file.toLowerCase()));
  const nearestFirst = projects.toSorted((a, b) => b.root.length - a.root.length);
  const projectOf = (path: string): Project | undefined =>
    nearestFirst.find(({ root }) => root === "" || path.startsWith(`${root}/`));
  return (test) => {
    const project = test.near.map(projectOf).find(Boolean) ?? nearestFirst.at(-1);
    if (!project) return [];
    const location = { checkout: "/", root: project.root, listing };
    const near = test.near.filter((path) => projectOf(path) === project);
    for (let number = 1; number <= MAX_TRIES; number += 1) {
      const name = number === 1 ? test.name : `${test.name}-${number}`;
      const target = project.profile.toolchain.targetFor(location, { ...test, name, near });
      if (used.has(target.toLowerCase())) continue;
      used.add(target.toLowerCase());
      return [{ kind: test.kind, target }];
    }
    return [];
  };
}

/** Every target of a plan. */
export const targetsIn = ({ epics, slices }: Plan): string[] =>
  [...epics, ...slices].flatMap(({ verification }) => verification.map(({ target }) => target));

/** An epic's integration test. The slice that comes last is the likeliest to be the one that joins the others. */
export const seamTest = (name: string, slices: readonly Pick<Slice, "writes">[]): NewTest => ({
  name,
  kind: "integration-test",
  near: slices.toReversed().flatMap(({ writes }) => writes),
});
