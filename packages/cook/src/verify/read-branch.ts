import { changesBetween, type GitError, type Repository } from "@brunchkit/git-workspace";
import { readBlobs, type TreeEntry } from "@brunchkit/git-workspace/internal";
import { freezeOf, type VerifierParts } from "@brunchkit/project/internal";
import { findGates, type FoundGate, PLACEHOLDER_CHECKOUT } from "@brunchkit/toolchain-profiles/internal";
import type { ChangedFile, Evasion, Freeze } from "@brunchkit/verdict/internal";
import type { Verifier } from "@brunchkit/verifier";
import { evasionsBetween, freezeByUse, isCode, projectOf } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { withTestModule } from "./test-module.js";

/** A changed path, and what it is to the project. */
export interface BranchFile extends ChangedFile {
  readonly role: ReturnType<Freeze["roleOf"]>;
  /** For a source file that holds tests: the text of each, before and after. */
  readonly embedded?: { readonly before: readonly string[]; readonly after: readonly string[] } | undefined;
}

/** All that can be known of a change without running it. */
export interface Branch {
  readonly repository: Repository;
  readonly base: string;
  readonly commit: string;
  readonly freeze: Freeze;
  readonly files: readonly BranchFile[];
  /** The changed tests, with their helpers and data, and the source files in which a test changed. */
  readonly tests: readonly string[];
  /** The changed source that is code, and is changed in more than its tests. */
  readonly code: readonly string[];
  /** Every link in the commit and where it points, if one has changed. */
  readonly links: ReadonlyMap<string, string>;
  readonly evasions: readonly Evasion[];
  readonly gates: { readonly before: readonly FoundGate[]; readonly after: readonly FoundGate[] };
}

/** Reads a change, and sorts its files by their role. */
export function readBranch(
  { repository, settings, stack }: VerifierParts,
  { verifier, base, commit }: { readonly verifier: Verifier; readonly base: string; readonly commit: string },
): Effect.Effect<Branch, GitError> {
  return Effect.gen(function* () {
    const { projects } = stack;
    const changes = yield* changesBetween(repository, base, commit);
    // `protect` is for agents, and would hide what a file is.
    const byName = freezeOf({ plan: NO_PLAN, settings: { ...settings, protect: [] }, stack });
    const old = changes.filter(({ before }) => before).map(({ path }) => path);
    const added = changes.filter(({ before }) => !before).map(({ path }) => path);
    const ofBase = yield* freezeByUse(repository, { freeze: byName, commit: base, paths: old });
    const freeze = yield* freezeByUse(repository, { freeze: ofBase, commit, paths: added });
    const { entries, listing } = yield* verifier.view(commit);
    const links = changes.some(({ after }) => after?.type === "symlink")
      ? [...entries.values()].filter(({ type }) => type === "symlink")
      : [];
    const readable = changes
      .filter(({ path }) => isCode(path) || ["manifest", "config"].includes(freeze.roleOf(path)))
      .flatMap(({ before, after }) => [before, after].flatMap((side) => (side?.type === "file" ? side : [])));
    const texts = yield* readBlobs(
      repository,
      [...readable, ...links].map(({ object }) => object),
    );
    const textOf = (side: TreeEntry | undefined): string | undefined => side && texts.get(side.object);

    const files = changes.map(({ path, ...sides }): BranchFile => {
      const before = textOf(sides.before);
      const after = textOf(sides.after);
      const role = freeze.roleOf(path);
      const holder = projectOf(projects, path)?.profile.toolchain.embeddedTests;
      return {
        path,
        kind: !sides.before ? "added" : sides.after ? "modified" : "deleted",
        type: sides.before?.type === "gitlink" ? "gitlink" : ((sides.after ?? sides.before)?.type ?? "file"),
        before,
        after,
        role,
        embedded:
          role === "source" && holder?.inFile(path)
            ? { before: holder.of(before ?? ""), after: holder.of(after ?? "") }
            : undefined,
      };
    });
    const tests = files.filter(changesTests).map(({ path }) => path);
    const code = files.filter(changesCode).map(({ path }) => path);
    const product = code.filter((path) => !BESIDE_THE_PRODUCT.test(path));
    const gatesOf = (of: typeof listing): readonly FoundGate[] =>
      findGates({ checkout: PLACEHOLDER_CHECKOUT, listing: of }, projects, settings).gates;
    return {
      repository,
      base,
      commit,
      freeze,
      files,
      tests,
      code: product.length > 0 || tests.length === 0 ? product : code,
      links: new Map(links.map((link) => [link.path, textOf(link) ?? ""])),
      evasions: yield* evasionsBetween(repository, { freeze, from: base, to: commit }),
      gates: { before: stack.gates, after: gatesOf(listing) },
    };
  });
}

const NO_PLAN = { schema_version: 1, mode: "brownfield", epics: [], slices: [] } as const;

/** Code that projects seldom test. It counts only where a change has tests, and no other code for them to be about. */
const BESIDE_THE_PRODUCT =
  /^((packages|apps|crates)\/[^/]+\/)?(\.[^/]+|bench(es|marks?)?|demos?|docs?|examples?|fuzz(er)?|scripts)\/|\.(bench|config|stories)\.\w+$/;

const changesTests = ({ role, embedded }: BranchFile): boolean =>
  role === "test" || (embedded !== undefined && embedded.before.join("\n") !== embedded.after.join("\n"));

const changesCode = ({ path, role, embedded, before = "", after = "" }: BranchFile): boolean =>
  role === "source" && isCode(path) && !(embedded && withTestModule(after, before).trim() === before.trim());
