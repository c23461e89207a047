import { scriptSigns } from "./javascript/runner/runner-stack.js";
import type { Listing } from "./listing.js";
import { parseObject } from "./parsed-data.js";
import type { Profile } from "./profile.js";
import { profiles, stacks } from "./registry.js";
import { baseName, join } from "./repo-path.js";
import type { Sign } from "./stack.js";

/** A profile and why, or a message that says what was seen and what to set. */
export type Detection =
  | { readonly ok: true; readonly profile: Profile; readonly evidence: string }
  | { readonly ok: false; readonly candidates: readonly string[]; readonly message: string };

/** Finds the profile of the project at `root`. What runs the tests outweighs what is merely installed. */
export function detectProfile(listing: Listing, root = ""): Detection {
  const seen = stacks.flatMap(({ profile, signs, yields }) =>
    signs(listing, root).map((sign) => ({ ...sign, profile, yields })),
  );
  const found = seen.every((sign) => sign.yields) ? seen : seen.filter((sign) => !sign.yields);
  const foreign = foreignSigns(listing, root);
  const weight = [...found, ...foreign].some((sign) => sign.weight === "runs") ? "runs" : "has";
  const leading = found.filter((sign) => sign.weight === weight);
  const rivals = foreign.filter((sign) => sign.weight === weight);
  const candidates = [...new Set(leading.map((sign) => sign.profile))];
  const [first] = leading;
  if (first && candidates.length === 1 && rivals.length === 0) {
    return { ok: true, profile: first.profile, evidence: first.seen };
  }

  const where = root === "" ? "this repository" : root;
  const ids = candidates.map((profile) => profile.id);
  if (first) {
    const oneEach = candidates.flatMap((profile) => leading.find((sign) => sign.profile === profile) ?? []);
    const message =
      `More than one test stack is in use in ${where}: ${describe([...oneEach, ...rivals])}. ` +
      `Set "profile" in the plan to ${ids.join(" or ")}, or give each folder its own under "projects" in brunch.yaml.`;
    return { ok: false, candidates: ids, message };
  }
  const message =
    `No profile fits ${where}: ${rivals.length > 0 ? describe(rivals) : absence(listing, root)}. ` +
    `Set "profile" in the plan to one of ${profiles.map((profile) => profile.id).join(", ")}, ` +
    `or in brunch.yaml name the project's folder under "projects", or describe its runner under "custom".`;
  return { ok: false, candidates: ids, message };
}

const FOREIGN_RUNNERS = ["jasmine", "uvu", "karma"];
const FOREIGN_FILES = ["mix.exs"];

/** Signs of stacks that have no profile: they explain a refusal, and keep a stray dependency from deciding. */
function foreignSigns(listing: Listing, root: string): Sign[] {
  const runs = FOREIGN_RUNNERS.flatMap((runner) =>
    scriptSigns(listing, root, runner, (words) => words.findIndex((word) => baseName(word) === runner)),
  );
  const files = FOREIGN_FILES.map((name) => join(root, name)).filter((file) => listing.files.includes(file));
  return [...runs, ...files.map((file): Sign => ({ weight: "has", seen: `there is a ${file}` }))];
}

const describe = (signs: readonly Sign[]): string =>
  signs
    .slice(0, 6)
    .map((sign) => sign.seen)
    .join("; ");

/** Manifests of languages that have a profile only for some runners. */
const WITHOUT_RUNNER = [
  ["Gemfile", "no sign of RSpec or minitest"],
  ["composer.json", "no suite that PHPUnit runs"],
  ["CMakeLists.txt", "no enable_testing() in it"],
] as const;

function absence(listing: Listing, root: string): string {
  const other = WITHOUT_RUNNER.find(([name]) => listing.files.includes(join(root, name)));
  if (other) return `there is a ${join(root, other[0])}, but ${other[1]}`;
  const file = join(root, "package.json");
  const text = listing.texts.get(file);
  if (text === undefined) return `there is no ${file}, and no sign of any other stack`;
  if (!parseObject(text)) return `${file} is not a valid JSON object`;
  return `${file} has no test script that runs a known runner, and depends on none`;
}
