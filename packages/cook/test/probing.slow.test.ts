import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { Proposal } from "../src/index.js";
import {
  branchOf,
  codeFor,
  epicOf,
  logOf,
  outcomes,
  planOf,
  project,
  refusal,
  reportOf,
  sliceOf,
  stepsOf,
  tasksOf,
} from "./project.js";

const server = (routes: string) => `import http from "node:http";
const routes = ${routes};
http.createServer((q, s) => (routes[q.url] ? s.end(routes[q.url]) : s.writeHead(404).end())).listen(process.env.PORT, "127.0.0.1");
`;
const BARE = { "server.mjs": server('{ "/": "up" }') };
const WIRED = { "server.mjs": server('{ "/": "up", "/a": "a" }') };
const probe = { boot: ["node", "server.mjs"], readyPath: "/", featurePath: "/a" };
const probed = planOf([sliceOf("a")], { epics: [epicOf("e", { probe })] });
const intended = planOf([sliceOf("a")], { epics: [epicOf("e", { reachability: { feature: "GET /a" } })] });

test("a feature that was never wired in is repaired, and the same tree is not booted twice", async () => {
  const app = project(BARE);
  const run = await app.cook(probed, { e: { "code-writer": [{ write: WIRED }] } });

  expect(app.show(branchOf(run), "server.mjs")).toBe(WIRED["server.mjs"]);
  expect(logOf(run, "e", "code-writer-1")).toContain("GET /a answered 404");
  expect(logOf(run, "a", "code-writer-1")).toContain("boot node server.mjs, then GET /a");
  expect(stepsOf(run, "run")).toContain("probe passed");
  expect(reportOf(run)).toContain("`e`: reachable. GET /a answered 200.");
  const boots = readFileSync(path.join(run.folder, "reports.jsonl"), "utf8").match(
    /"purpose":"probe".*?"verdict":"[^"]+/g,
  )!;
  expect(boots.map((line) => line.split('"').at(-1))).toEqual(["not-reachable", "not-reachable", "reachable"]);
});

test("repair is bounded, and ends as not-reachable with no branch", async () => {
  const idles = [1, 2, 3].map((n) => ({ write: { "notes.txt": `${n}\n` } }));
  const run = await project(BARE).cook(probed, { e: { "code-writer": idles } }, { maxRetries: 1 });

  expect(outcomes(run)).toEqual({ a: "done", e: "halted: not-reachable" });
  expect(run).toMatchObject({ branch: null, epics: [{ attempts: 2 }] });
});

test("an epic with no tests that the user wires in is not said to have tests that never failed", async () => {
  const app = project(BARE);
  const halted = await app.cook(probed, { e: { "code-writer": [{ say: "Lost." }] } }, { maxRetries: 0, replan: "off" });
  app.git("checkout", "--quiet", "-b", "fix", halted.partialBranch!);
  app.commit(WIRED);
  await app.answer("e", { from: "fix" });
  const report = reportOf(await app.resume());

  expect(report).toMatch(/Completed[^]*No integration test: `e`/);
  expect(report).not.toContain("were not seen to fail");
});

test("a later epic that unwires a feature is caught by the final check", async () => {
  const app = project(BARE);
  const plan = planOf([sliceOf("a"), sliceOf("b", { epic_id: "later" })], {
    epics: [epicOf("e", { probe }), epicOf("later", { depends_on: ["e"] })],
  });
  const run = await app.cook(plan, {
    a: { "code-writer": [codeFor("a", WIRED)] },
    b: { "code-writer": [codeFor("b", BARE)] },
    run: { "code-writer": [{ write: WIRED }] },
  });

  expect(app.show(branchOf(run), "server.mjs")).toBe(WIRED["server.mjs"]);
  expect(app.git("log", "-1", "--format=%s", run.branch!)).toBe("Repair what the final check found");
});

test("an app that the work broke goes to a writer, and one that never booted is infra", async () => {
  const broken = { "server.mjs": 'throw new Error("no database");\n' };
  const turns = { a: { "code-writer": [codeFor("a", broken)] }, e: { "code-writer": [{ write: WIRED }] } };
  const repaired = await project(BARE).cook(probed, turns);
  branchOf(repaired);
  expect(logOf(repaired, "e", "code-writer-1")).toContain("no database");

  const halted = await project(broken).cook(probed, turns);
  expect(halted.epics).toMatchObject([
    { reason: "infra", attempts: 0, happened: expect.stringContaining("no database") },
  ]);
});

test("an entry point that the plan was to write and did not is repaired, after a warning at the start", async () => {
  const plan = { ...probed, slices: [sliceOf("a", { writes: ["src/a.mjs", "server.mjs"] })] };
  const run = await project().cook(plan, { e: { "code-writer": [{ write: WIRED }] } });

  branchOf(run);
  expect(run.warnings.join()).toContain('The probe of "e" cannot boot the app before any change');
});

test("a probe that passed before any change is reported as saying nothing", async () => {
  const run = await project(WIRED).cook(probed);
  expect(reportOf(run)).toMatch(/## Not verified[^]*The probe passed before any change too.*`e`/);
});

test("an intent is shown for approval, and grounded once into a probe that fails at the base", async () => {
  const app = project(BARE);
  // The prompt says whether there is a browser, and its snapshot must hold on any machine.
  app.env["BRUNCH_BROWSER"] = "/no/such/browser";
  let proposal: Proposal | undefined;
  const grounder = [{ result: { ...probe, expect: { status: 404 } } }, { result: probe, write: WIRED }];
  const run = await app.cook(
    intended,
    { e: { grounder, "code-writer": [{ write: WIRED }] } },
    { approve: (given) => ((proposal = given), true) },
  );

  branchOf(run);
  expect(proposal!.intents).toEqual([{ epic: "e", feature: "GET /a" }]);
  expect(tasksOf(run, "e").filter((task) => task.startsWith("grounder"))).toEqual(["grounder-1", "grounder-2"]);
  expect(stepsOf(run, "e").filter((step) => step.startsWith("probe"))).toEqual(["probe failed", "probe passed"]);
  expect(reportOf(run)).toMatch(/boot node server\.mjs, then GET \/a.*\n.*written by an agent/);
  await expect(logOf(run, "e", "grounder-2").split("\n======== transcript")[0]).toMatchFileSnapshot(
    "snapshots/grounder.txt",
  );
});

test.each([
  ["passes at the base", { result: { ...probe, expect: { status: 404 } } }, /passes before any change/],
  ["is a server of its own", { result: { ...probe, boot: ["node", "-e", "0"] } }, /program of its own/],
  ["boots a test helper", { result: { ...probe, boot: ["node", "tests/a.test.mjs"] } }, /belongs to the tests/],
  ["asks for another route", { result: { ...probe, featurePath: "/b" } }, /does not request \/a/],
  ["leaves the app", { result: { ...probe, featurePath: "//elsewhere" } }, /not a valid probe/],
  ["is only words", { say: "It works." }, /no valid result/],
])("a grounding that %s is infra, and never a pass", async (_, turn, cause) => {
  const run = await project(BARE).cook(intended, {
    a: { "code-writer": [codeFor("a", WIRED)] },
    e: { grounder: [turn] },
  });

  expect(run).toMatchObject({ branch: null, epics: [{ reason: "infra", happened: expect.stringMatching(cause) }] });
});

const expecting = (includes: string) => ({
  result: { boot: probe.boot, readyPath: "/", steps: [{ request: { path: "/a" }, expect: { includes } }] },
});
const wires = { "code-writer": [codeFor("a", WIRED)] };
const disputes = {
  "code-writer": [{ result: { dispute: "Nothing asks for that text." } }],
  reviewer: [
    { result: { findings: [{ severity: "blocker", title: "The probe is wrong" }] } },
    { result: { findings: [] } },
  ],
};

test("a probe that a later epic outdates is disputed by the final check, and written again after the checks", async () => {
  const plan = planOf([sliceOf("a"), sliceOf("b", { epic_id: "later" })], {
    epics: [...intended.epics, epicOf("later", { depends_on: ["e"] })],
  });
  const run = await project(BARE).cook(plan, {
    a: wires,
    b: { "code-writer": [codeFor("b", { "server.mjs": server('{ "/": "up", "/a": "new" }') })] },
    e: { grounder: [expecting("a")] },
    run: { ...disputes, grounder: [expecting("new")] },
  });

  branchOf(run);
  expect(stepsOf(run, "run").join()).toMatch(
    /probe failed.*arbitrate probe-upheld,audit passed,green.*ground grounded,probe passed/,
  );
  expect(logOf(run, "run", "code-writer-1")).toContain("can be disputed");
  expect(logOf(run, "run", "reviewer-1-dispute")).toMatch(/"includes":"a"[^]*Step 1 of 1 failed/);
  expect(logOf(run, "run", "grounder-1")).toMatch(/earlier probe[^]*Nothing asks for that text/);
  expect(reportOf(run)).toMatch(/passed: GET \/a.*"new"[^]*written again.*Nothing asks/);
});

test("the user can have an agent's probe written again, and a changed page that none opens is reported", async () => {
  const app = project(BARE);
  const turns = {
    a: { "code-writer": [codeFor("a", { ...WIRED, "src/page.html": "<p>A</p>\n" })] },
    e: { grounder: [expecting("banana"), expecting("a")], "code-writer": [{ say: "Lost." }] },
  };
  expect(outcomes(await app.cook(intended, turns, { maxRetries: 0, replan: "off" })).e).toBe("halted: not-reachable");
  await app.answer("e", { rewriteTests: true, text: "There is no banana." });
  const run = await app.resume();

  branchOf(run);
  expect(logOf(run, "e", "grounder-2")).toContain("The user asked for a new probe: There is no banana.");
  expect(reportOf(run)).toContain("no page was opened in a browser for it: `src/page.html`");
});

test("a probe that the user wrote is never replaced", async () => {
  const run = await project(BARE).cook(probed, { e: disputes }, { replan: "off" });
  expect(run.epics).toMatchObject([{ reason: "not-reachable", question: expect.stringContaining("edit `probe`") }]);
});

test("with no browser, a plan that opens a page is refused", async () => {
  const app = project(BARE);
  app.env["BRUNCH_BROWSER"] = "/no/such/browser";
  const epics = [epicOf("e", { probe: { boot: probe.boot, readyPath: "/", steps: [{ open: "/" }] } })];
  const { findings } = await refusal(app.cook({ ...probed, schema_version: 2, epics }));
  expect(findings).toMatchObject([{ code: "no-browser", message: expect.stringContaining('"e" opens a page') }]);
});
