import type { Invocation, ProjectContext, ScriptRequest } from "../profile.js";
import { PROGRAMS } from "../programs.inlined.js";
import { absolute, baseName, upwards } from "../repo-path.js";
import { assigned, quoted, wrapped } from "../shell.js";
import { testCommands } from "./scripts/script-command.js";
import { type Package, packageAt } from "./workspace/package-json.js";
import { packageManagerOf, runScript } from "./workspace/package-manager.js";

/**
 * Has the package manager start a script with a shell of ours, which runs nothing and writes down its variables.
 * Bun and Yarn 2 take no other shell, and give any program that they start what they give a script.
 */
export function scriptEnvironment(context: ProjectContext, { cwd, script, file }: ScriptRequest): Invocation {
  const { listing, checkout } = context;
  const folder = script?.folder ?? upwards(cwd).find((each) => packageAt(listing, each).scripts.size > 0) ?? cwd;
  const name = script?.name ?? "test";
  const pack = packageAt(listing, folder);
  const manager = packageManagerOf(context);
  const shell = `${file}.sh`;
  const programs = upwards(folder).map((each) => absolute(checkout, each, "node_modules/.bin"));
  const settings = assigned({
    brunch_programs: programs.join(":"),
    brunch_loader: quoted(...(script ? [] : loaderOf(pack))),
    brunch_file: file,
  });
  const text = `#!/bin/sh\n${settings}\n${PROGRAMS.scriptShell}`;
  const prepare = `${assigned({ shell, text })}\nprintf '%s\\n' "$text" >"$shell" && chmod +x "$shell" && exec "$@"`;

  const run = runScript(manager, folder, name);
  const through = (argv: readonly string[], env = {}): Invocation =>
    wrapped(prepare, { argv, cwd: folder, env: { ...run.env, ...env, BRUNCH_SCRIPT: name } });
  if (!pack.scripts.has(name)) return through([shell]);
  if (manager.kind === "bun") return through(["bun", "run", "--silent", "sh", shell]);
  if (manager.kind === "berry") return through(["yarn", "exec", "sh", shell]);
  const emulator =
    manager.kind === "pnpm" ? { npm_config_shell_emulator: "", pnpm_config_shell_emulator: "false" } : {};
  const names = ["npm_config_script_shell", "pnpm_config_script_shell", "YARN_SCRIPT_SHELL"];
  return through(run.argv, { ...emulator, ...Object.fromEntries(names.map((each) => [each, shell])) });
}

/** The start of a test script's command where that loads variables from a file, as in `dotenv -e .env.test -- vitest`. */
function loaderOf(pack: Package): readonly string[] {
  const loaders = testCommands(pack).flatMap(({ words }) => {
    const at = words.findIndex((word) => /^(dotenvx?|env-cmd)$/.test(baseName(word)));
    if (at < 0) return [];
    const isOwn = (word: string, index: number): boolean =>
      index <= at || word === "run" || word.startsWith("-") || /^(-[efv]|--(env-)?file)$/.test(words[index - 1] ?? "");
    return [words.slice(at, words.includes("--") ? words.indexOf("--") + 1 : words.findIndex((w, i) => !isOwn(w, i)))];
  });
  return loaders[0] ?? [];
}
