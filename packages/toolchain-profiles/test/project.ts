import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { type Listing, type Profile, profiles } from "../src/index.js";
import type { Invocation, ProjectContext, TestInvocation } from "../src/profile.js";
import { wantsText } from "../src/registry.js";
import type { TestRun } from "../src/test-run.js";

/** Path to text; anything else is written as JSON. */
export type Files = Record<string, string | object>;

const textOf = (content: string | object) => (typeof content === "string" ? content : JSON.stringify(content));

export const profileOf = (id: string): Profile => profiles.find((profile) => profile.id === id)!;

/** A listing of files that exist nowhere. */
export const listingOf = (files: Files): Listing => ({
  files: Object.keys(files),
  texts: new Map(Object.entries(files).flatMap(([file, text]) => (wantsText(file) ? [[file, textOf(text)]] : []))),
});

export const contextOf = (files: Files, root = ""): ProjectContext => ({
  checkout: "/repo",
  root,
  listing: listingOf(files),
});

/** Lists a folder as a commit would: without what is installed or built. */
function listFolder(checkout: string): Listing {
  const walk = (folder: string): string[] =>
    fs
      .readdirSync(path.join(checkout, folder), { withFileTypes: true })
      .filter(({ name }) => !["node_modules", "dist", ".git"].includes(name))
      .flatMap((entry) => (entry.isDirectory() ? walk(path.join(folder, entry.name)) : path.join(folder, entry.name)));
  const files = walk("");
  const read = (file: string) => fs.readFileSync(path.join(checkout, file), "utf8");
  return { files, texts: new Map(files.filter(wantsText).map((file) => [file, read(file)])) };
}

const readFolder = (folder: string): Map<string, string> =>
  new Map(
    fs
      .readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]),
  );

/** A real project in a temporary folder, removed when the test ends. */
export function projectOf(id: string, files: Files, { installed = false, root = "" } = {}) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "brunch-profile-")));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true }));
  const checkout = path.join(home, "my répo");
  const { toolchain } = profileOf(id);
  const write = (file: string, content: string | object) => {
    fs.mkdirSync(path.dirname(path.resolve(checkout, file)), { recursive: true });
    fs.writeFileSync(path.resolve(checkout, file), textOf(content));
  };
  for (const [file, content] of Object.entries({ "package.json": { type: "module" }, ...files })) write(file, content);
  if (installed) fs.symlinkSync(MODULES, path.join(checkout, "node_modules"));

  const context = (): ProjectContext => ({ checkout, root, listing: listFolder(checkout) });
  const run = ({ argv: [program, ...args], cwd, env }: Invocation, inherited: NodeJS.ProcessEnv = {}) =>
    spawnSync(program!, args, {
      cwd: path.join(checkout, cwd),
      env: { PATH: process.env.PATH, HOME: home, ...inherited, ...env },
      encoding: "utf8",
    });

  function runTests(invocation: TestInvocation, inherited?: NodeJS.ProcessEnv): TestRun {
    for (const [file, text] of Object.entries(invocation.files ?? {})) write(file, text);
    const folder = invocation.reports;
    if (folder !== undefined) {
      fs.rmSync(folder, { recursive: true, force: true });
      fs.mkdirSync(folder, { recursive: true });
    }
    const { status, stdout, stderr, error } = run(invocation, inherited);
    if (error) throw error;
    const written = invocation.report !== undefined && fs.existsSync(invocation.report);
    const report = written ? fs.readFileSync(invocation.report!, "utf8") : undefined;
    const reports = folder === undefined ? new Map<string, string>() : readFolder(folder);
    return invocation.read({ exitCode: status, stdout, stderr, report, reports });
  }

  const invocations = (selection: readonly string[] | "all") =>
    toolchain.tests(context(), selection, fs.mkdtempSync(path.join(home, "scratch ")));

  function test(selection: readonly string[] | "all" = "all", inherited?: NodeJS.ProcessEnv): TestRun {
    const runs = invocations(selection).map((invocation) => runTests(invocation, inherited));
    return {
      complete: runs.every((each) => each.complete),
      exitedClean: runs.every((each) => each.exitedClean),
      tests: runs.flatMap((each) => each.tests),
      faults: runs.flatMap((each) => each.faults),
    };
  }

  return { checkout, toolchain, write, context, run, invocations, runTests, test };
}

/** One line for each test and each fault. */
export const outline = (run: TestRun): string[] => [
  ...run.tests.map(({ status, file, name }) => `${status} ${file}: ${name}`),
  ...run.faults.map(({ kind, file }) => `${kind} ${file}`),
];

export const EMPTY_RUN: TestRun = { complete: true, exitedClean: true, tests: [], faults: [] };

/** The repository's own packages, or another installation's, to try another release of a runner. */
const MODULES = process.env.PROFILE_TEST_MODULES ?? fileURLToPath(new URL("../../../node_modules", import.meta.url));
