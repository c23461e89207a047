import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { runCommand } from "@brunchkit/sandbox";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import type { ConfinePolicy } from "../src/index.js";
import { sh, testFile, testProject } from "./project.js";

const confine: ConfinePolicy = { backend: "bubblewrap", writable: [], hidden: [] };

describe.skipIf(!hasTool("bwrap"))("under bubblewrap", () => {
  test("tests run and report, and write only to their worktree and to what is allowed", async () => {
    const writes = (file: string) => `fs.writeFileSync(${file}, "x")`;
    const { base, repo, ...project } = testProject({
      "test/a.test.js": testFile({
        worktree: writes('"made"'),
        allowed: writes("`${process.env.NOTES}/allowed/made`"),
        home: writes("`${process.env.HOME}/made`"),
        checkout: writes("`${process.env.NOTES}/repo/made`"),
        repository: writes("`${process.env.NOTES}/repo/.git/config`"),
        link: writes('".git"'),
      }),
    });
    writeFiles(repo.outside, { "allowed/.keep": "" });
    const [before, allowed] = [repo.state(), path.join(repo.outside, "allowed")];
    const { tests } = await project.verify({ confine: { ...confine, writable: [allowed] } }, (verifier) =>
      verifier.baseline(base),
    );
    expect(
      tests.map(({ name, status, message }) => (message?.includes("EROFS") ? "refused" : `${name} ${status}`)),
    ).toEqual(["worktree passed", "allowed passed", "refused", "refused", "refused", "refused"]);
    expect(readdirSync(allowed)).toContain("made");
    expect(repo.state()).toEqual(before);
  });

  test("credentials cannot be read, except the registry's by set-up and agents", async () => {
    const { base, repo, commands, ...project } = testProject({});
    const home = repo.env["HOME"]!;
    const secrets = [
      ".ssh/id",
      ".aws/credentials",
      ".netrc",
      ".config/gh/hosts.yml",
      ".config/git/credentials",
      "own/key",
    ];
    const files = ["plain", ".npmrc", ...secrets];
    writeFiles(home, Object.fromEntries(files.map((file) => [file, `${file}\n`])));
    const argv = sh(`cd "$HOME"; cat ${files.join(" ")} 2>/dev/null || true`);
    const options = {
      confine: { ...confine, hidden: [path.join(home, "own")] },
      setup: argv,
      build: argv,
      services: { up: argv },
      gates: [{ name: "lint", run: argv }],
    };
    const agent = await project.verify(options, (verifier) =>
      Effect.gen(function* () {
        yield* verifier.checkGates({ commit: base, reference: base });
        const { path: cwd, env, confinement } = yield* verifier.lendToAgent(base);
        return yield* runCommand({ argv, cwd, env, confinement, timeoutMs: 120_000 });
      }),
    );
    expect(commands.slice(0, 4).map(({ purpose, output }) => [purpose, output])).toEqual([
      ["setup", "plain\n.npmrc"],
      ["services", "plain"],
      ["build", "plain"],
      ["gate", "plain"],
    ]);
    expect(agent.stdout).toBe("plain\n.npmrc\n");
  });

  test("an interrupted `up` is followed by `down` here too", async () => {
    const { base, repo, warnings, ...project } = testProject({});
    const made = (name: string) => existsSync(path.join(repo.outside, "notes", name));
    writeFiles(repo.outside, { "notes/.keep": "" });
    const options = {
      confine: { ...confine, writable: [path.join(repo.outside, "notes")] },
      services: { up: sh('touch "$NOTES/notes/up"; sleep 300'), down: sh('touch "$NOTES/notes/down"') },
    };
    await project.verify(options, (verifier) =>
      Effect.gen(function* () {
        const check = yield* Effect.fork(verifier.baseline(base));
        yield* Effect.promise(() => expect.poll(() => made("up"), { timeout: 60_000 }).toBe(true));
        yield* Fiber.interrupt(check);
      }),
    );
    expect([made("down"), warnings]).toEqual([true, []]);
  });

  test("the caches that are opened for writing put no macOS folder in a Linux home", async () => {
    const { repo, ...project } = testProject({});
    await project.verify({ confine }, () => Effect.void);
    const made = readdirSync(repo.env["HOME"]!);
    expect([made.includes(".npm"), made.includes("Library")]).toEqual([true, false]);
  });
});
