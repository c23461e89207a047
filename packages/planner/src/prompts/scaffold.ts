import { data, paragraphs } from "@brunchkit/agent-host/prompt";
import { scaffoldOf } from "@brunchkit/toolchain-profiles/internal";
import type { Setting } from "../setting.js";

/** Their names say all that a planner needs. */
const SAYS_NOTHING = /(?:\.gitignore|\.lock)$/;

/** The files that a new project starts with: those of its stack or, while that is open, of each that can be chosen. */
export function theScaffold({ projects, profiles, newProject }: Setting): string {
  const stacks = projects.length > 0 ? projects.map(({ profile }) => profile) : profiles;
  const scaffolds = [...new Set(stacks)].flatMap((profile) => {
    const files = Object.entries(scaffoldOf(profile, newProject)).map(([file, text]) =>
      SAYS_NOTHING.test(file) ? `--- ${file}` : `--- ${file}\n${text.trimEnd()}`,
    );
    return files.length > 0 ? data(`scaffold of ${profile.id}`, files.join("\n")) : [];
  });
  if (scaffolds.length === 0) return "";
  return paragraphs(
    "Where there is no code yet, Brunch starts the project with its stack's scaffold, and nothing else. No slice needs to make these files:",
    ...scaffolds,
  );
}
