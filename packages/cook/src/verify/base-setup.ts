import { existsSync } from "node:fs";
import path from "node:path";
import { type GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { checkoutNeeds, listTree, overlay, readBlobs, writeCommit } from "@brunchkit/git-workspace/internal";
import {
  chooseConfinement,
  CookError,
  failOnEnvironment,
  giveTrust,
  leftOutWarnings,
  type Locations,
  notTrusted,
  parseSettings,
  planlessStack,
  requireSettings,
  untrusted,
  type VerifierParts,
} from "@brunchkit/project/internal";
import { type RunPolicy, type Settings, someOf } from "@brunchkit/run-state/internal";
import { createFreeze } from "@brunchkit/verdict/internal";
import { viewCommit } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import type { VerifyOptions } from "./verification.js";

/** How a branch is set up and checked. */
export interface BaseSetup extends VerifierParts {
  /** What it is compared with: the base, which is given the branch's test runner if it has none. */
  readonly start: string;
  readonly warnings: readonly string[];
}

interface Site {
  readonly locations: Locations;
  readonly repository: Repository;
  readonly base: string;
  readonly commit: string;
}

const SETTINGS = "brunch.yaml";

/** Takes the settings and the projects from the base, so that a branch has no say in how it is judged. */
export function setUpFromBase(
  site: Site,
  { confine: wish, approve }: Pick<VerifyOptions, "approve"> & { readonly confine: RunPolicy["confine"] },
): Effect.Effect<BaseSetup, CookError | GitError, FileSystem> {
  return Effect.gen(function* () {
    const { locations, repository, commit } = site;
    const settings = yield* settingsOf(site);
    const unseen = yield* untrusted(locations, settings, { use: { roles: [], checks: true, confine: wish } });
    if (unseen.length > 0 && !(yield* Effect.promise(async () => approve?.(unseen))))
      return yield* Effect.fail(notTrusted(unseen));
    yield* giveTrust(locations, unseen);

    const { lacksLfs, emptySubmodules } = yield* checkoutNeeds(repository, commit);
    if (lacksLfs) {
      const message = "The repository keeps files in Git LFS, which is not set up here.";
      return yield* failOnEnvironment("lfs-missing", message, "Install git-lfs, and run: git lfs install");
    }
    const { stack, start } = yield* stackOf(site, settings);
    const { confine, warnings: ofSandbox } = yield* chooseConfinement(wish, locations, settings);
    const warnings = [
      ...(start === site.base ? [] : ["The base has no test runner, so the commands are the branch's own."]),
      ...(emptySubmodules.length > 0 ? [`These submodules are not checked out: ${someOf(emptySubmodules)}.`] : []),
      ...leftOutWarnings(stack),
      ...ofSandbox,
    ];
    return { locations, repository, settings, stack, confine, start, warnings };
  });
}

/** The base's `brunch.yaml`. Where it has none, one that the user has written and not committed is no branch's, and counts. */
function settingsOf({ locations, repository, base, commit }: Site): Effect.Effect<Settings, CookError | GitError> {
  const objectIn = (where: string): Effect.Effect<string | undefined, GitError> =>
    Effect.map(listTree(repository, where), (entries) => entries.find((entry) => entry.path === SETTINGS)?.object);
  return Effect.gen(function* () {
    const object = yield* objectIn(base);
    if (object === undefined && existsSync(path.join(locations.root, SETTINGS))) {
      const committed = yield* Effect.forEach([commit, (yield* headCommit(repository)) ?? commit], objectIn);
      if (committed.every((each) => each === undefined)) return yield* requireSettings(locations);
    }
    const text = object && (yield* readBlobs(repository, [object])).get(object);
    return yield* Either.mapLeft(parseSettings(text ?? "", locations), (findings) => {
      const placed = findings.map((finding) =>
        finding.file === path.join(locations.root, SETTINGS)
          ? { ...finding, message: `On the base, ${base.slice(0, 8)}: ${finding.message}` }
          : finding,
      );
      return new CookError("input", placed);
    });
  });
}

function stackOf(
  { locations, repository, base, commit }: Site,
  settings: Settings,
): Effect.Effect<Pick<BaseSetup, "stack" | "start">, CookError | GitError, FileSystem> {
  const here = path.relative(locations.root, locations.dir);
  const detect = (where: string): Effect.Effect<ReturnType<typeof planlessStack>, GitError> =>
    Effect.map(viewCommit(repository, where), ({ listing }) => planlessStack({ settings, base: listing, here }));
  const hasRunner = ({ scaffold, runners }: BaseSetup["stack"]): boolean =>
    runners.length === 0 && Object.keys(scaffold).length === 0;
  return Effect.gen(function* () {
    const old = yield* detect(base);
    if (Either.isRight(old) && hasRunner(old.right)) return { stack: old.right, start: base };
    const stack = yield* Either.mapLeft(yield* detect(commit), (findings) => {
      const hint = "There is no plan here, so use brunch.yaml. While no commit has one, it is read from disk.";
      return new CookError(
        "input",
        findings.map((finding) => ({ hint, ...finding })),
      );
    });
    if (!hasRunner(stack)) {
      const hint = "Add one, or describe yours under `custom` in brunch.yaml.";
      return yield* failOnEnvironment("no-profile", "The project has no test runner to judge a change with.", hint);
    }
    const { roleOf } = createFreeze({ projects: stack.projects, targets: [], protect: [], scripts: [] });
    const paths = stack.listing.files.filter((file) => ["manifest", "lockfile", "config"].includes(roleOf(file)));
    const tree = yield* overlay(repository, { onto: base, from: commit, paths });
    return { stack, start: yield* writeCommit(repository, { tree, parents: [base], message: "Add the runner\n" }) };
  });
}
