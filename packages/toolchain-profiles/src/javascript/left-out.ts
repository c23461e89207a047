import type { Place } from "../profile.js";
import { baseName } from "../repo-path.js";
import { beforeTests } from "./build.js";
import { GATE_SCRIPTS } from "./gates.js";
import { packagesOf } from "./workspace/workspace.js";
import { testCommands } from "./scripts/script-command.js";

const CHECKS_NOTHING = /^(echo|rm|rimraf|mkdir|cp|exit|true|set)$/;
const STARTS_A_RUNNER = /(^| |\/)(vitest|jest|--test|(bun|deno|react-scripts) test)( |$|\.)/;
const CALLS_MEMBERS = /^(npm|pnpm|yarn|bun|turbo|nx|lerna) .*\btest\b/;

/** The commands of each package's `test` script that are neither a runner, nor run as its build or a gate. */
export function leftOut({ listing, root }: Place): string[] {
  return packagesOf(listing, root).flatMap((pack) => {
    const run = [...beforeTests(pack), ...Object.values(GATE_SCRIPTS).flat()];
    const after = pack.scripts.get("posttest");
    const commands = testCommands(pack)
      .filter(
        ({ words, via }) =>
          !CHECKS_NOTHING.test(baseName(words[0] ?? "")) && !via.some((script) => run.includes(script)),
      )
      .map(({ words }) => words.join(" "))
      .filter((line) => !STARTS_A_RUNNER.test(line) && !CALLS_MEMBERS.test(line));
    return [...commands, ...(after ? [after] : [])].map((line) => (pack.folder ? `${line} (in ${pack.folder})` : line));
  });
}
