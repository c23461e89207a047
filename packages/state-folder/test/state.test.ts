import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import Libsql from "libsql";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  RELEASED_FOLDERS,
  RELEASED_RUN,
  textsUnder,
  writeReleasedState,
} from "../../../tools/testing/released-state.js";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { thisProcess } from "../src/claims.js";
import { openState, runFolders } from "../src/index.js";
import { stateFolder } from "../src/locate.js";
import type { State } from "../src/open-state.js";
import { fileOfRun, rootOfRun } from "../src/run-root.js";

const OLD_RUN = `.brunch/cook/runs/${RELEASED_RUN}`;

/** Gives what has been said on stderr since it was last asked. */
function listen() {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.splice(0).join("");
}

function released(files: Parameters<typeof writeFiles>[1] = { "a.txt": "" }) {
  const repo = scratchRepository(files);
  writeReleasedState(repo.dir);
  return {
    ...repo,
    git: (...args: string[]) => repo.git(...args),
    said: listen(),
    open: () => openState(repo.dir, repo.env),
    at: (name: string) => path.join(repo.dir, name),
  };
}

/** The first spec's title in each store that has arrived. */
const titlesIn = ({ arrivedStores }: State) =>
  fs
    .readdirSync(arrivedStores)
    .flatMap(
      (name) =>
        new Libsql(path.join(arrivedStores, name))
          .prepare("SELECT head ->> 'title' FROM spec WHERE id = 'spec-1'")
          .pluck()
          .all() as string[],
    )
    .sort();

describe("state is", () => {
  test("in git's common folder, from a subfolder, a link, a linked worktree or a submodule", () => {
    const repo = scratchRepository({ "src/a": "" });
    const inner = scratchRepository({ b: "" });
    repo.git("worktree", "add", "--quiet", "--detach", "../linked");
    repo.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner.dir, "lib");
    fs.symlinkSync(path.join(repo.dir, "src"), path.join(repo.outside, "link"));
    writeFiles(repo.dir, { "hollow/.git/nothing": "" });
    for (const dir of [".", "src", "../link", "../linked/src", "lib", "hollow"]) {
      const common = repo.git("-C", dir, "rev-parse", "--path-format=absolute", "--git-common-dir");
      expect(stateFolder(path.join(repo.dir, dir), repo.env)).toBe(path.join(common, "brunch"));
    }
  });

  test("in the user's state folder outside a repository, one for each folder, and looking makes nothing", () => {
    const root = scratchFolder();
    const of = (name: string, env: Record<string, string>) => openState(path.join(root, name), env).folder;
    const env = { HOME: `${root}/h`, XDG_STATE_HOME: `${root}/x`, BRUNCH_HOME: `${root}/b` };
    const homes = [env, { ...env, BRUNCH_HOME: "" }, { HOME: env.HOME }].map((each) => path.dirname(of("app", each)));
    expect(homes).toEqual(["b", "x/brunch", "h/.local/state/brunch"].map((home) => `${root}/${home}/folders`));
    expect(of("one/app", env)).not.toBe(of("other/app", env));
    expect(fs.readdirSync(root)).toEqual([]);
  });

  test("not in a repository above git's ceiling", () => {
    const { dir, env } = scratchRepository({ "src/a": "" });
    expect(stateFolder(path.join(dir, "src"), { ...env, GIT_CEILING_DIRECTORIES: dir })).toContain(env["HOME"]);
  });
});

describe("the first release's state", () => {
  test("is moved whole, with its write-ahead log, and that is said once", () => {
    const { open, said, at, git } = released();
    const state = open();
    expect(textsUnder(state.folder)).toMatchObject(RELEASED_FOLDERS);
    expect([titlesIn(state), fs.existsSync(at(".brunch"))]).toEqual([["In the log"], false]);
    expect(git("status", "--porcelain", "--ignored")).toBe("");
    expect(said()).toBe(`· Moved Brunch's runs, logs and specs from ${at(".brunch")} to ${at(".git/brunch")}.\n`);
    expect([open(), said()]).toEqual([state, ""]);
  });

  test("leaves the user's files, and the user's rules for ignoring them", () => {
    const { open, at } = released();
    const mine = { ".gitignore": "*\n", "cook/plan.yaml": "a", "plans/mine/b.md": "b", "cook/runs/c.txt": "c" };
    writeFiles(at(".brunch"), mine);
    open();
    expect(textsUnder(at(".brunch"))).toEqual(mine);
  });

  test("is moved again when that release has made more", () => {
    const { open, dir, at } = released();
    open();
    writeReleasedState(dir, "Later");
    const state = open();
    expect([titlesIn(state), fs.existsSync(at(".brunch"))]).toEqual([["In the log", "Later"], false]);
    expect(fs.readdirSync(state.runs)).toEqual([RELEASED_RUN]);
  });

  test.each(["old", "new"])("keeps both of two runs of one name, and shows the longer, in the %s place", (longer) => {
    const { open, dir, at, said } = released();
    const moved = path.join(open().runs, RELEASED_RUN);
    writeReleasedState(dir);
    fs.appendFileSync(path.join(longer === "old" ? at(OLD_RUN) : moved, "journal.jsonl"), "more\n");
    expect(runFolders(open())).toEqual([moved]);
    expect([moved, `${moved}.2`].map((run) => textsUnder(run)["journal.jsonl"]!.endsWith("more\n"))).toEqual([
      true,
      false,
    ]);
    expect(said()).toContain(`${moved}.2`);
  });

  test("is neither moved nor read where git tracks it, and that is said once", () => {
    const { open, git, said, at } = released();
    git("add", "--force", `${OLD_RUN}/journal.jsonl`, ".brunch/brunch.db", ".brunch/.gitignore");
    const before = textsUnder(at(OLD_RUN));
    const store = fs.readFileSync(at(".brunch/brunch.db"));
    const state = open();
    expect([runFolders(state), state.store]).toEqual([[], at(".git/brunch/brunch.db")]);
    expect([textsUnder(at(OLD_RUN)), git("diff", "--name-only")]).toEqual([before, ""]);
    expect(fs.readFileSync(at(".brunch/brunch.db")).equals(store)).toBe(true);
    expect([said(), open(), said()]).toEqual([expect.stringContaining("Git tracks"), state, ""]);
  });

  test("is not read through a link that git tracks", () => {
    const { open, at, git } = released();
    fs.renameSync(at(".brunch"), at("elsewhere"));
    fs.symlinkSync("elsewhere", at(".brunch"));
    git("add", "--force", "--all");
    expect([runFolders(open()), git("diff", "--name-only")]).toEqual([[], ""]);
  });

  test("is not read when git cannot say what it tracks", () => {
    const { open, at, said } = released();
    fs.writeFileSync(at(".git/index"), "damaged");
    expect([runFolders(open()), said()]).toEqual([[], expect.stringContaining("git cannot say")]);
    expect(fs.existsSync(at(OLD_RUN))).toBe(true);
  });

  test("has a run that is held read where it is, and moved once it is given up", () => {
    const { open, at, said } = released();
    writeFiles(at(OLD_RUN), { "holders/2": JSON.stringify(thisProcess()) });
    expect([runFolders(open()), said()]).toEqual([[at(OLD_RUN)], expect.stringContaining("still running")]);
    writeFiles(at(OLD_RUN), { "holders/2": "" });
    expect(runFolders(open())).toEqual([at(`.git/brunch/runs/${RELEASED_RUN}`)]);
  });

  test("has a store that another process has open used where it is, and moved with that one's last write", async () => {
    const { open, at, said, git } = released();
    const program = `const db = new (require("libsql"))(process.argv[1]);
      db.exec("SELECT 1 FROM spec");
      console.log("open");
      process.stdin.on("data", () => {
        db.exec("UPDATE spec SET head = json_set(head, '$.title', 'Last')");
        process.kill(process.pid, "SIGKILL");
      });`;
    const other = spawn(process.execPath, ["-e", program, at(".brunch/brunch.db")]);
    onTestFinished(() => void other.kill("SIGKILL"));
    await once(other.stdout, "data");
    expect([open().store, said()]).toEqual([at(".brunch/brunch.db"), expect.stringContaining("a process has it open")]);
    expect(git("status", "--porcelain")).toBe("");
    other.stdin.write("\n");
    await once(other, "close");
    expect([titlesIn(open()), fs.existsSync(at(".brunch"))]).toEqual([["Last"], false]);
  });

  test("leaves another program's database as it is", () => {
    const { dir, env } = scratchRepository({ ".gitignore": ".brunch\n" });
    const file = path.join(dir, ".brunch/brunch.db");
    const said = listen();
    writeFiles(dir, { ".brunch/brunch.db": "" });
    const db = new Libsql(file);
    db.exec("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)");
    db.close();
    const before = fs.readFileSync(file);
    openState(dir, env);
    expect([fs.readFileSync(file).equals(before), said()]).toEqual([true, expect.stringContaining("Cannot move")]);
  });

  test("of a linked worktree keeps its root, and a plan that Brunch kept is found where it went", () => {
    const repo = scratchRepository({ a: "" });
    const linked = path.join(repo.outside, "linked");
    repo.git("worktree", "add", "--quiet", "--detach", linked);
    writeReleasedState(linked);
    const kept = "plans/20261224-090000-abcd/plan.yaml";
    writeFiles(linked, { [`${OLD_RUN}/plan.yaml`]: "", [`.brunch/${kept}`]: "" });
    listen();
    const state = openState(linked, repo.env);
    const run = path.join(state.runs, RELEASED_RUN);
    expect(["plan.yaml", `${OLD_RUN}/plan.yaml`, `.brunch/${kept}`].map((file) => fileOfRun(run, file))).toEqual([
      path.join(linked, "plan.yaml"),
      path.join(run, "plan.yaml"),
      path.join(state.folder, kept),
    ]);
  });
});

test.each([".", "sub"])("the state of %s follows it through git init, and a move of the repository", (name) => {
  const outside = scratchFolder();
  const root = path.join(outside, "app");
  const env = { PATH: process.env["PATH"], BRUNCH_HOME: `${outside}/home` };
  const dir = path.join(root, name);
  writeReleasedState(dir);
  listen();
  const before = openState(dir, env);
  expect([fs.readdirSync(dir), runFolders(before).map(rootOfRun)]).toEqual([[], [dir]]);
  execFileSync("git", ["init", "--quiet", root], { env });
  const state = openState(dir, env);
  expect(textsUnder(path.join(root, ".git/brunch"))).toMatchObject(RELEASED_FOLDERS);
  expect([titlesIn(state), fs.existsSync(before.folder)]).toEqual([["In the log"], false]);
  fs.renameSync(root, `${root}-2`);
  expect(runFolders(openState(`${root}-2`, env)).map(rootOfRun)).toEqual([name === "." ? `${root}-2` : dir]);
});

describe.skipIf(!hasTool("bwrap"))("on other mounts", () => {
  /** Opens the state in a process that has those mounts. */
  function openWith({ dir, env }: ReturnType<typeof released>, mounts: string[]) {
    const program = `import { openState } from ${JSON.stringify(fileURLToPath(new URL("../src/index.ts", import.meta.url)))};
      process.stderr.write = (text) => (globalThis.said = (globalThis.said ?? "") + text);
      console.log(JSON.stringify({ ...openState(${JSON.stringify(dir)}, ${JSON.stringify(env)}), said }));`;
    const node = [
      process.execPath,
      "--conditions=@brunchkit/source",
      "--import=tsx",
      "--input-type=module",
      "-e",
      program,
    ];
    const printed = execFileSync("bwrap", ["--dev-bind", "/", "/", ...mounts, ...node], { encoding: "utf8" });
    return JSON.parse(printed) as State & { said: string };
  }

  test("state is copied where it cannot be renamed, with the times that order its logs", () => {
    const repo = released();
    const log = "logs/asking/code-writer-1.log";
    fs.utimesSync(repo.at(`${OLD_RUN}/${log}`), 1000, 1000);
    const state = openWith(repo, ["--bind", repo.at(".git"), repo.at(".git")]);
    expect(textsUnder(state.folder)).toMatchObject(RELEASED_FOLDERS);
    expect([titlesIn(state), fs.existsSync(repo.at(".brunch"))]).toEqual([["In the log"], false]);
    expect(fs.statSync(path.join(state.runs, RELEASED_RUN, log)).mtimeMs).toBe(1_000_000);
  });

  test.each([
    ["a full disk", /no space left/, (dir: string) => ["--size", "4096", "--tmpfs", `${dir}/.git/brunch`]],
    ["a read-only repository", /read-only/, (dir: string) => ["--ro-bind", dir, dir]],
    [
      "a read-only working tree",
      /read-only/,
      (dir: string) => ["--ro-bind", dir, dir, "--bind", `${dir}/.git`, `${dir}/.git`],
    ],
  ])("%s is named, the state is read where it is, and the next command moves it", (_, cause, mounts) => {
    const repo = released();
    fs.mkdirSync(repo.at(".git/brunch"));
    expect(openWith(repo, mounts(repo.dir))).toMatchObject({
      said: expect.stringMatching(cause),
      store: repo.at(".brunch/brunch.db"),
      unmovedRuns: [repo.at(OLD_RUN)],
    });
    const state = repo.open();
    expect(textsUnder(state.folder)).toMatchObject(RELEASED_FOLDERS);
    expect([titlesIn(state), fs.existsSync(repo.at(".brunch"))]).toEqual([["In the log"], false]);
  });
});
