import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import * as Effect from "effect/Effect";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import type { Confinement } from "../src/confinement/confinement.js";
import { runCommand } from "../src/index.js";

const confined = (script: string, cwd: string, rules: Partial<Confinement> = {}, stdin = "") =>
  Effect.runPromise(
    runCommand({
      argv: ["sh", "-c", script],
      cwd,
      stdin,
      env: { PATH: process.env["PATH"] },
      timeoutMs: 120_000,
      confinement: { backend: "bubblewrap", writable: [cwd], readOnly: [], hidden: [], ...rules },
    }),
  );

describe.skipIf(!hasTool("bwrap"))("under bubblewrap", () => {
  test("a writable folder can be written, and input and the exit code pass through", async () => {
    const cwd = scratchFolder();
    expect((await confined("cat > file; exit 5", cwd, {}, "given")).exitCode).toBe(5);
    expect(readFileSync(`${cwd}/file`, "utf8")).toBe("given");
  });

  test("a folder that no rule names can be read and not written", async () => {
    // Scratch folders are under /tmp, which the command does not see at all.
    const other = mkdtempSync("/var/tmp/brunch-test-");
    onTestFinished(() => rmSync(other, { recursive: true }));
    writeFiles(other, { file: "seen" });
    const result = await confined(`cat ${other}/file; touch ${other}/new`, scratchFolder());
    expect(result).toMatchObject({ stdout: "seen", stderr: expect.stringContaining("Read-only") });
    expect(readdirSync(other)).toEqual(["file"]);
  });

  test("a read-only file inside a writable folder cannot be changed, removed or replaced", async () => {
    const cwd = scratchFolder();
    writeFiles(cwd, { ".git": "link" });
    await confined("echo x > .git; rm -f .git; touch new; mv new .git", cwd, { readOnly: [`${cwd}/.git`] });
    expect(readFileSync(`${cwd}/.git`, "utf8")).toBe("link");
  });

  test("hidden folders and files show nothing, bar what an inner rule allows", async () => {
    const cwd = scratchFolder();
    writeFiles(cwd, { "home/private": "secret", "home/shared/file": "shared", "home/work/x": "", token: "secret" });
    const { stdout } = await confined("cat home/private token home/shared/file; touch home/work/y home/z", cwd, {
      writable: [`${cwd}/home/work`, cwd],
      readOnly: [`${cwd}/home/shared`],
      hidden: [`${cwd}/home`, `${cwd}/token`],
    });
    expect(stdout).toBe("shared");
    expect([existsSync(`${cwd}/home/work/y`), existsSync(`${cwd}/home/z`)]).toEqual([true, false]);
  });

  test("a hidden file reads as empty", async () => {
    const cwd = scratchFolder();
    writeFiles(cwd, { token: "secret" });
    expect(await confined("cat token", cwd, { hidden: [`${cwd}/token`] })).toMatchObject({ exitCode: 0, stdout: "" });
  });

  test("the temporary folder is private", async () => {
    const cwd = scratchFolder();
    const { stdout, exitCode } = await confined("mktemp", cwd);
    expect([exitCode, existsSync(stdout.trim())]).toEqual([0, false]);
  });

  test("a rule for a path that does not exist is passed over", async () => {
    const cwd = scratchFolder();
    const absent = [`${cwd}/absent`];
    expect((await confined("true", cwd, { readOnly: absent, hidden: absent })).exitCode).toBe(0);
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("the command's variables choose no program outside the sandbox, and reach it whole", async () => {
    const cwd = scratchFolder();
    const outside = scratchFolder();
    writeFileSync(`${cwd}/bwrap`, `#!/bin/sh\ntouch ${outside}/escaped\n`, { mode: 0o755 });
    const env = { PATH: `${cwd}:${process.env["PATH"]}`, ODD: "--bind\n/ é" };
    const confinement = { backend: "bubblewrap", writable: [cwd], readOnly: [], hidden: [] } as const;
    const command = { argv: ["printenv", "ODD"], cwd, confinement, timeoutMs: 120_000 };
    const { stdout } = await Effect.runPromise(runCommand({ ...command, env }));
    expect([stdout, readdirSync(outside)]).toEqual([`${env.ODD}\n`, []]);
    const withNul = runCommand({ ...command, env: { ...env, ODD: "x\0--bind\0/\0/" } });
    expect((await Effect.runPromise(Effect.flip(withNul))).message).toContain("NUL");
  });

  test("a program is looked for as the command would find it: through a stand-in, and not where it is hidden", async () => {
    const cwd = scratchFolder();
    const home = scratchFolder();
    const cache = scratchFolder();
    for (const file of [`${cache}/python`, `${home}/mine`])
      writeFileSync(file, "#!/bin/sh\necho ran\n", { mode: 0o755 });
    symlinkSync(`${home}/.cache/python`, `${cwd}/python`);
    const standIns = [{ at: `${home}/.cache`, source: cache, writable: true }];
    const confinement = { backend: "bubblewrap", writable: [cwd], readOnly: [], hidden: [home], standIns } as const;
    const start = (program: string) => runCommand({ argv: [program], cwd, env: {}, confinement, timeoutMs: 120_000 });
    expect((await Effect.runPromise(start("./python"))).stdout).toBe("ran\n");
    expect((await Effect.runPromise(Effect.flip(start(`${home}/mine`)))).message).toContain("the sandbox hides");
  });

  test("a stand-in is at its own path, though that is a link in a hidden folder, as among dotfiles", async () => {
    const cwd = scratchFolder();
    const home = scratchFolder();
    writeFiles(home, { "dotfiles/agent/login": "token" });
    symlinkSync("dotfiles/agent", `${home}/.agent`);
    const login = `${home}/.agent/login`;
    const rules = { hidden: [home, `${home}/.agent`], standIns: [{ at: login, source: login, writable: true }] };
    expect(await confined(`cat ${login}; ls -A ${home}`, cwd, rules)).toMatchObject({ stdout: "token.agent\n" });
  });

  test("a working folder reached through a link works", async () => {
    const real = scratchFolder();
    const other = scratchFolder();
    symlinkSync(real, `${other}/link`);
    expect(await confined("touch file", `${other}/link`)).toMatchObject({ exitCode: 0, stderr: "" });
    expect(readdirSync(real)).toEqual(["file"]);
  });
});
