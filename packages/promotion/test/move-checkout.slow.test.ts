import fs from "node:fs";
import path from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { twoCommits } from "./moving.js";

const everyKind = () =>
  twoCommits(
    { changed: "old", "gone/deep/file": "old", becomesFolder: "old", "becomesFile/inner": "old", run: "old" },
    { changed: "new", "added/é x": "new", "becomesFolder/inner": "new", becomesFile: "new" },
    (dir) => {
      for (const name of ["gone", "becomesFolder", "becomesFile"]) fs.rmSync(path.join(dir, name), { recursive: true });
      fs.chmodSync(path.join(dir, "run"), 0o755);
      fs.symlinkSync("added", path.join(dir, "link"));
    },
  );

const threeFiles = () => twoCommits({ b: "old", c: "old", other: "old" }, { a: "new", b: "new", c: "new" });

/** As a kill leaves it once `a` and `b` have been written, and `c` has not. */
async function halfWritten() {
  const here = await threeFiles();
  const left = await here.killedAtEachStep(here, here.move);
  return { ...left.find(({ read }) => read("b") === "new" && read("c") === "old")!, here };
}

test("a move that is killed at any step is finished by the next, or undone", async () => {
  const here = await everyKind();
  const left = await here.killedAtEachStep(here, here.move);
  expect([here.standing(), here.has("gone"), here.git("diff-files"), here.git("rev-parse", "ORIG_HEAD")]).toEqual([
    ["after"],
    false,
    "",
    here.from,
  ]);

  const outcomes = new Set<string>();
  for (const killed of left) {
    const twin = here.copyOf(killed);
    const { outcome } = await killed.settle();
    if (outcome === "not-begun" && killed.standing()[0] === "before") await killed.move();
    expect([outcome === "undone", killed.standing()]).toEqual([false, ["after"]]);
    const wanted = twin.standing().slice(0, 1);
    outcomes.add((await twin.settle("undo")).outcome);
    expect(twin.standing()).toEqual(wanted);
  }
  expect([...outcomes]).toEqual(["not-begun", "undone", "finished"]);
});

test("an undoing that is killed at any step still ends with a whole checkout", async () => {
  const { here, ...half } = await halfWritten();
  const left = await here.killedAtEachStep(half, () => half.settle("undo"));

  expect(left.length).toBeGreaterThan(3);
  for (const killed of left) {
    const { outcome } = await killed.settle();
    expect(killed.standing()).toEqual([outcome === "finished" ? "after" : "before"]);
  }
});

test("edits to what was already written, and to other files, stay as edits once the move is finished", async () => {
  const half = await halfWritten();
  writeFiles(half.dir, { a: "mine", b: "mine", other: "mine" });

  expect(await half.settle()).toEqual({ outcome: "finished" });
  expect([half.standing(), half.read("b")]).toEqual([["after", " M a", " M b", " M other"], "mine"]);
});

test("an edit to what was not yet written has the move undone around it", async () => {
  const half = await halfWritten();
  writeFiles(half.dir, { c: "mine" });

  expect(await half.settle()).toEqual({ outcome: "undone", reason: expect.stringMatching(/overwritten: c\./) });
  expect([half.standing(), half.read("c")]).toEqual([["before", " M c"], "mine"]);
});

test.each([
  ["switched branch", [["switch", "-qc", "other"]], ["before"], "old"],
  ["put the files back", [["reset", "-q", "--hard"]], ["before"], "old"],
  ["staged it all", [["add", "-A"]], ["after"], "new"],
  ["committed part of it", [["commit", "-qam", "Mine"]], ["elsewhere"], "new"],
])("a user who removed the lock and %s is left with a whole checkout", async (_, commands, standing, b) => {
  const half = await halfWritten();
  fs.rmSync(path.join(half.dir, ".git/index.lock"));
  for (const command of commands) half.git(...command);
  await half.settle();

  expect([half.standing(), half.read("b")]).toEqual([standing, b]);
});

test.each(["index.lock", "refs/heads/main.lock", "HEAD.lock"])("somebody else's %s is never removed", async (lock) => {
  const half = await halfWritten();
  const fresh = await threeFiles();
  for (const { dir } of [half, fresh]) writeFiles(dir, { [`.git/${lock}`]: "" });

  expect([await fresh.move(), fresh.standing()]).toEqual([expect.stringContaining(lock), ["before", lock]]);
  expect(await half.settle()).toMatchObject({ reason: expect.stringContaining(lock) });
  expect(half.standing()).toContain(lock);
});

test("the lock of a git that was killed while it moved the branch is removed", async () => {
  const here = await threeFiles();
  const left = await here.killedAtEachStep(here, here.move);
  const killed = left.find(({ has }) => has(".git/brunch-landing-run/moving-head"))!;
  killed.git("update-ref", "refs/heads/main", here.from);
  writeFiles(killed.dir, { ".git/refs/heads/main.lock": `${here.to}\n`, ".git/HEAD.lock": "" });
  for (const name of ["brunch-landing-run/moving-head", "refs/heads/main.lock", "HEAD.lock"])
    fs.utimesSync(path.join(killed.dir, ".git", name), 1000, 1000);

  expect([await killed.settle(), killed.standing()]).toEqual([{ outcome: "finished" }, ["after"]]);
});

test("while a filter runs nothing is touched, so an interruption changes nothing and an edit is kept", async () => {
  const here = await twoCommits({ ".gitattributes": "z filter=slow", b: "old" }, { b: "new", z: "new" });
  here.git("config", "filter.slow.smudge", "touch ../begun; until test -f ../go; do sleep 0.02; done; cat");
  const begun = async () => (
    await vi.waitUntil(() => here.has("../begun"), 200_000),
    fs.rmSync(`${here.dir}/../begun`)
  );
  const fiber = Effect.runFork(here.moving);
  await begun();
  await Effect.runPromise(Fiber.interrupt(fiber));
  expect(here.standing()).toEqual(["before"]);

  const moved = here.move();
  await begun();
  writeFiles(here.dir, { b: "mine", "../go": "" });
  expect([await moved, here.standing()]).toEqual([expect.stringContaining("overwritten: b"), ["before", " M b"]]);
});

test("an interruption once the checkout is being written waits for the end", async () => {
  const here = await threeFiles();
  here.git(
    "config",
    "filter.slow.clean",
    "test -f a && touch ../begun && until test -f ../go; do sleep 0.02; done; cat",
  );
  writeFiles(here.dir, { ".git/info/attributes": "a filter=slow" });
  const fiber = Effect.runFork(here.moving);
  await vi.waitUntil(() => here.has("../begun"), 200_000);
  const interrupted = Effect.runPromise(Fiber.interrupt(fiber));
  writeFiles(here.dir, { "../go": "" });
  await interrupted;

  expect(here.standing()).toEqual(["after"]);
});

test.each([
  ["an ignored file", { ".git/info/exclude": "added", "added/é x": "mine" }, "added/é x"],
  ["an ignored file where a folder goes", { ".git/info/exclude": "added", added: "mine" }, "added"],
  [
    "an ignored file in a folder that goes",
    { ".git/info/exclude": "mine", "becomesFile/mine": "mine" },
    "becomesFile/mine",
  ],
  ["an edit that git was told to overlook", { changed: "mine" }, "changed"],
])("%s stops a move before it changes anything", async (_, files, file) => {
  const here = await everyKind();
  here.git("update-index", "--assume-unchanged", "changed");
  writeFiles(here.dir, files);

  expect(await here.move()).toContain(file.split("/")[0]);
  expect([here.standing(), here.read(file)]).toEqual([["before"], "mine"]);
});

test("files are written with the new commit's attributes", async () => {
  const here = await twoCommits({ ".gitattributes": "" }, { ".gitattributes": "*.bat eol=crlf\n", "a.bat": "a\n" });
  await here.move();

  expect([here.standing(), here.read("a.bat")]).toEqual([["after"], "a\r\n"]);
});

test("a sparse checkout stays sparse", async () => {
  const here = await twoCommits(
    { "in/a": "old", "out/a": "old", "out/gone": "old" },
    { "in/a": "new", "in/b": "new", "out/a": "new", "out/gone": null, "far/b": "new" },
  );
  here.git("sparse-checkout", "set", "--sparse-index", "in");
  await here.move();

  expect([here.standing(), here.read("in/b"), here.has("out"), here.has("far")]).toEqual([
    ["after"],
    "new",
    false,
    false,
  ]);
});

test("a submodule that is added gets an empty folder, as from git", async () => {
  const here = await twoCommits({ a: "a" }, {}, (dir) =>
    fs.cpSync(`${dir}/.git`, `${dir}/sub/.git`, { recursive: true }),
  );
  fs.rmSync(path.join(here.dir, "sub"), { recursive: true });
  await here.move();

  expect([here.standing(), fs.readdirSync(path.join(here.dir, "sub"))]).toEqual([["after"], []]);
});

test.skipIf(!fs.existsSync("/dev/shm"))("a checkout whose git folder is on another disk is moved", async () => {
  const here = await everyKind();
  const elsewhere = fs.mkdtempSync("/dev/shm/brunch-test-");
  onTestFinished(() => fs.rmSync(elsewhere, { recursive: true }));
  fs.cpSync(path.join(here.dir, ".git"), elsewhere, { recursive: true });
  fs.rmSync(path.join(here.dir, ".git"), { recursive: true });
  writeFiles(here.dir, { ".git": `gitdir: ${elsewhere}\n` });

  expect([await here.move(), here.git("status", "--porcelain"), here.read("changed")]).toEqual([undefined, "", "new"]);
});
