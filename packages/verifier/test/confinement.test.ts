import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import type { ConfinePolicy } from "../src/options.js";
import { sh, testFile, testProject } from "./project.js";

const confineIn = (outside: string, writable: string): ConfinePolicy => ({
  backend: "bubblewrap",
  caches: path.join(outside, "caches"),
  writable: [writable],
  hidden: [],
});

describe.skipIf(!hasTool("bwrap"))("under bubblewrap", () => {
  test("tests run and report, and write only to their worktree and to what is allowed", async () => {
    const writes = (file: string) => `fs.writeFileSync(${file}, "x")`;
    const tests = testFile({
      worktree: writes('"made"'),
      allowed: writes("`${process.env.NOTES}/allowed/made`"),
      home: writes("`${process.env.HOME}/made`"),
      checkout: writes("`${process.env.NOTES}/repo/made`"),
      objects: writes("`${process.env.NOTES}/repo/.git/objects/made`"),
      elsewhere: writes("`${process.env.NOTES}/made`"),
    });
    const { base, repo, ...project } = testProject({ "test/a.test.js": tests }, {}, "/var/tmp");
    writeFiles(repo.outside, { "allowed/.keep": "" });
    const before = repo.state();
    const allowed = path.join(repo.outside, "allowed");
    const run = await project.verify({ confine: confineIn(repo.outside, allowed) }, (verifier) =>
      verifier.baseline(base),
    );
    expect(
      run.tests.map(({ name, status, message }) => (message?.includes("EROFS") ? "refused" : `${name} ${status}`)),
    ).toEqual(["worktree passed", "allowed passed", "home passed", "checkout passed", "refused", "refused"]);
    // What is written in a hidden folder goes with the command.
    expect(readdirSync(repo.env["HOME"]!)).toEqual([]);
    expect(readdirSync(allowed)).toContain("made");
    expect(repo.state()).toEqual(before);
  });

  test("an interrupted `up` is followed by `down` here too", async () => {
    const { base, repo, warnings, ...project } = testProject({});
    const made = (name: string) => existsSync(path.join(repo.outside, "notes", name));
    writeFiles(repo.outside, { "notes/.keep": "" });
    const options = {
      confine: confineIn(repo.outside, path.join(repo.outside, "notes")),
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
});
