import path from "node:path";
import type { Terms } from "@brunchkit/run-state/internal";
import { detectProfile, type Listing, profiles } from "@brunchkit/toolchain-profiles";
import type { Project } from "@brunchkit/toolchain-profiles/internal";
import { createFreeze } from "@brunchkit/verdict/internal";
import { projectOf } from "@brunchkit/verifier/internal";
import * as Either from "effect/Either";
import { defaultSettings } from "../settings/read-settings.js";
import { commandsOf } from "../stack/commands.js";
import { runnerOffers } from "../stack/first-runner.js";
import { discoverProjects } from "../stack/projects.js";
import { leftOutWarnings, type Stack, stackOf } from "../stack/stack.js";
import type { Checkout } from "./read-checkout.js";

/** What a user is shown of what was detected. */
export interface Detection {
  /** A root is from the repository's, and `evidence` is what gave the profile away. */
  readonly projects: readonly { readonly root: string; readonly profile: string; readonly evidence: string }[];
  readonly commands: Terms["commands"];
  /** Environment files that git ignores, and that a worktree therefore lacks. */
  readonly copy: readonly string[];
  /** What could not be decided, or needs a look. */
  readonly warnings: readonly string[];
}

/** What a run would make of a repository that has no `brunch.yaml`. */
export interface Detected extends Detection {
  readonly stack: Stack;
  /** Folders whose profile a run would not settle by itself, each with those that could be meant. */
  readonly undecided: readonly Undecided[];
}

interface Undecided {
  readonly root: string;
  readonly candidates: readonly string[];
  readonly message: string;
}

/** Detects as a run does, and adds what a run would pass over. */
export function detect(checkout: Checkout): Detected {
  const settings = defaultSettings();
  if ("absence" in checkout) {
    const warnings = [`Nothing was detected, as ${checkout.absence}. Brunch looks at what is committed.`];
    const stack = stackOf([], { settings, base: undefined });
    return { projects: [], commands: [], copy: [], warnings, stack, undecided: [] };
  }
  const { listing, ignoredEnvFiles } = checkout;
  // It fails only on projects that the settings list, and these list none.
  const { detected } = Either.getOrThrow(discoverProjects({ settings, base: listing, here: "" }));
  const stack = stackOf(detected, { settings, base: listing });
  const undecided = [...undecidedRoot(listing, detected), ...undecidedFolders(listing, detected)];
  const commands = commandsOf({ plan: undefined, stack, settings });
  return {
    projects: detected.map(({ root, profile }) => {
      const detection = detectProfile(listing, root);
      return {
        root,
        profile: profile.id,
        evidence: detection.ok ? detection.evidence : "it has code, and no tests yet",
      };
    }),
    // The projects of one workspace share their set-up.
    commands: [...new Map(commands.map((command) => [JSON.stringify(command), command])).values()],
    copy: ignoredEnvFiles,
    warnings: [...undecided.map(({ message }) => message), ...runnerOffers(stack.runners), ...leftOutWarnings(stack)],
    stack,
    undecided,
  };
}

function undecidedRoot(listing: Listing, projects: readonly Project[]): Undecided[] {
  const detection = detectProfile(listing);
  if (detection.ok || (detection.candidates.length === 0 && projects.length > 0)) return [];
  return [{ root: "", candidates: detection.candidates, message: detection.message }];
}

/** As deep as `services/api`. */
const MAX_DEPTH = 2;

/** Folders with a manifest of their own, and with several stacks or another one than the project around them. */
function undecidedFolders(listing: Listing, projects: readonly Project[]): Undecided[] {
  const near = [...listing.texts.keys()].filter(
    (file) => file.includes("/") && file.split("/").length <= MAX_DEPTH + 1,
  );
  const { roleOf } = createFreeze({ projects, targets: [], protect: [], scripts: [] });
  const files = near.filter((file) => roleOf(file) !== "test");
  return [...new Set(files.map((file) => path.posix.dirname(file)))].flatMap((root) => {
    const detection = detectProfile(listing, root);
    const candidates = detection.ok ? [detection.profile.id] : detection.candidates;
    const own = files.filter((file) => path.posix.dirname(file) === root);
    if (!candidates.some((id) => holdsManifest(id, root, own))) return [];
    if (!detection.ok) return [{ root, candidates, message: detection.message }];
    const around = projectOf(projects, `${root}/.`)?.profile.id;
    if (around === detection.profile.id) return [];
    const message =
      `${root} looks like a ${detection.profile.id} project: ${detection.evidence}. ` +
      `To have it tested as one, list it under "projects" in brunch.yaml.`;
    return [{ root, candidates, message }];
  });
}

function holdsManifest(id: string, root: string, files: readonly string[]): boolean {
  const projects = profiles.filter((profile) => profile.id === id).map((profile) => ({ root, profile }));
  const { roleOf } = createFreeze({ projects, targets: [], protect: [], scripts: [] });
  return files.some((file) => roleOf(file) === "manifest");
}
