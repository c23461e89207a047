// Prints a plan's slices as waves that a CI service can run one after another: node ci-matrix.mjs PLAN [JOBS]
import { readFileSync } from "node:fs";
import { compilePlan } from "@brunchkit/net-compiler";
import { checkCertificate, createScheduler } from "@brunchkit/petri-net";
import { readPlan } from "@brunchkit/plan-contract";

const [file, jobs = "4"] = process.argv.slice(2);
if (!file || !/^[1-9]\d*$/.test(jobs)) fail(["Usage: node ci-matrix.mjs PLAN [JOBS]"]);
const read = readPlan(readFileSync(file, "utf8"));
if (!read.ok) fail(read.findings.map(({ message }) => message));

const { net, certificate } = compilePlan(read.plan, { jobs: Number(jobs) });
const { certified, problems } = checkCertificate(net, certificate);
if (!certified) fail(problems);

// Each step but `write-code` succeeds at once. Those left in flight are what dependencies, locks and the pool allow together.
const SUCCESS = { prepare: "ready", ground: "grounded", triage: "no-review", land: "landed" };
const scheduler = createScheduler(net);
const waves = [];
for (;;) {
  const writing = [];
  for (let fired = scheduler.fireNext(); fired; fired = scheduler.fireNext()) {
    const step = fired.dispatch?.step;
    if (step === "write-code") writing.push(fired);
    else if (step) scheduler.complete(fired.id, SUCCESS[step] ?? "passed");
  }
  if (writing.length === 0) break;
  waves.push(writing.map(({ unit }) => unit));
  for (const { id } of writing) scheduler.complete(id, "written");
}
console.log(JSON.stringify(waves));

function fail(messages) {
  console.error(messages.join("\n"));
  process.exit(2);
}
