import { execFileSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { cluster, ONE } from "./cluster.js";
import { branchOf, codeFor, journalOf, logOf, testFile } from "../../cook/test/project.js";

const objectsIn = (remote: string) =>
  execFileSync("git", ["-C", remote, "cat-file", "--batch-all-objects", "--batch"]).toString();

test("a secret of a worker's that an agent quotes reaches neither the remote nor the journal", async () => {
  const { app, worker, remotely } = cluster();
  await worker({ env: { OPENAI_API_KEY: "only-on-the-worker" } });
  const agent = app.program("result({ blocked: `Is ${process.env.OPENAI_API_KEY} right?` });");
  const run = await app.start(ONE, { ...remotely, agent });

  expect(run.slices).toMatchObject([{ reason: "asked" }]);
  for (const text of [objectsIn(remotely.remote), JSON.stringify(journalOf(run))])
    expect([text.includes("Is [redacted] right?"), text.includes("only-on-the-worker")]).toEqual([true, false]);
});

test("a secret of the run's machine that a test prints at a landing does not reach the remote", async () => {
  const { app, worker, remotely } = cluster({
    "brunch.yaml": "env: { pass: [DB_PASSWORD] }\n",
    "tests/tidy.test.mjs": testFile('import fs from "node:fs";', {
      tidy: 'assert.ok(!fs.existsSync("src/a.mjs") || !fs.readFileSync("src/a.mjs", "utf8").includes("//"), `No entry with ${process.env.DB_PASSWORD}`)',
    }),
  });
  await worker();
  const turns = {
    a: { "code-writer": [{ write: { "src/a.mjs": 'export const value = "a"; // Untidy.\n' } }, codeFor("a")] },
  };
  const run = await app.cook(ONE, turns, { ...remotely, env: { ...app.env, DB_PASSWORD: "only-at-home" } });

  branchOf(run);
  const objects = objectsIn(remotely.remote);
  expect([objects.includes("No entry with [redacted]"), objects.includes("only-at-home")]).toEqual([true, false]);
});

test.skipIf(!hasTool("bwrap"))("an agent on a worker cannot read the files that let it into Temporal", async () => {
  const { app, worker, remotely } = cluster({ "brunch.yaml": 'confine: { read: ["~"] }\n' });
  const home = path.join(app.outside, "worker-home");
  const files = { ".config/temporalio/temporal.toml": "api", "client.key": "tls", "other.txt": "plain" };
  writeFiles(home, files);
  await worker({
    env: { HOME: home, XDG_CONFIG_HOME: "", TEMPORAL_TLS_CLIENT_KEY_PATH: path.join(home, "client.key") },
  });
  const agent = app.program(`
    const read = (file) => { try { return fs.readFileSync(path.join(${JSON.stringify(home)}, file), "utf8"); } catch { return ""; } };
    console.log("Read: " + ${JSON.stringify(Object.keys(files))}.map(read).join("") + ".");
    result({ blocked: "Done?" });`);
  const run = await app.start(ONE, { ...remotely, agent, confine: "on" });

  expect(logOf(run, "a", "test-writer-1")).toContain("Read: plain.");
});
