import { execFileSync, spawnSync } from "node:child_process";
import { compilePlan } from "@brunchkit/net-compiler";
import fc from "fast-check";
import { expect, test } from "vitest";
import { planOf, randomPlans, sliceOf } from "../../../tools/testing/random-plans.js";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { explore, readPnml, toDot, type TokenSum, toMermaid, toPnml, toPromela } from "../src/analysis.js";
import { type Net, NetError } from "../src/index.js";
import { netOf, randomNets } from "./random-nets.js";

const whole = (chunks: Iterable<string>) => [...chunks].join("");
const IDS = [
  'a"]; b -> c [label="',
  "back\\",
  "\\N \\G",
  "&amp; <b>x</b> ]]>",
  "*/ int x; /*",
  "??/",
  "end",
  "%%{init: {}}%%",
  "`**x**` #35;",
  "direction LR",
  "日本語 🥞",
];
const UNPRINTABLE = ["", " a\r\n#include <b>\t", "\0\u001b\ud800\uffff\u2028", "é".repeat(20_000)];
/** A ring in which each id is both a place's and a transition's. */
const ringOf = (ids: string[]) =>
  netOf(
    Object.fromEntries(ids.map((id, index) => [id, index === 0 ? 2 : 0])),
    Object.fromEntries(ids.map((id, index) => [id, [{ [id]: 2 }, { [ids[(index + 1) % ids.length]!]: 2 }]])),
  );
const AWKWARD = ringOf([...IDS, ...UNPRINTABLE]);

test("PNML reads back as the same net, whatever its ids", () => {
  const nets = fc.oneof(
    randomNets([1, 2 ** 40]),
    randomPlans.map((plan) => compilePlan(plan).net),
    fc.uniqueArray(fc.string({ unit: "binary" }), { minLength: 1 }).map(ringOf),
  );
  fc.assert(
    fc.property(nets, (net) => {
      const read = readPnml(Buffer.from(whole(toPnml(net))));
      expect([read.ok && read.net, read.findings]).toEqual([net, []]);
    }),
    { seed: 6, numRuns: 30, examples: [[AWKWARD]] },
  );
});

test("a node that an editor copied, Brunch's section and all, stays a node of its own", () => {
  const copied = whole(toPnml(netOf({ a: 1 }, {}))).replace(/<place.*/, (place) => place + place.replace("p0", "copy"));
  expect(readPnml(copied)).toMatchObject({
    net: netOf({ p0: 1, copy: 1 }, {}),
    findings: [{ code: "details-ignored" }],
  });
});

test("a large net comes in many pieces", () => {
  const { net } = compilePlan(planOf(Array.from({ length: 100 }, (_, index) => sliceOf(`s${index}`))));
  for (const format of [toPnml, toDot, toMermaid, toPromela]) expect([...format(net)].length).toBeGreaterThan(3);
});

test.skipIf(!hasTool("dot"))("Graphviz draws each id as its own text", () => {
  const run = spawnSync("dot", ["-Tjson"], { input: whole(toDot(AWKWARD)), encoding: "utf8" });
  expect(run).toMatchObject({ status: 0, stderr: "" });
  const { objects, edges, splines } = JSON.parse(run.stdout);
  expect(splines).toBe("line");
  const drawn = objects.map(
    (node: { _ldraw_?: { text?: string }[] }) => node["_ldraw_"]?.find(({ text }) => text)?.text,
  );
  expect([objects.length, edges.length]).toEqual([AWKWARD.places.length * 2, AWKWARD.places.length * 2]);
  expect(drawn.slice(0, IDS.length)).toEqual(IDS);
});

test("a Mermaid label holds only letters, digits and entities, which spell the id", () => {
  const labels = [...whole(toMermaid(ringOf(IDS))).matchAll(/^ {2}t\d+\["((?:[\p{L}\p{N}/-]|#\d+;)+)"\]$/gmu)];
  expect(labels.map(([, label]) => label!.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code)))).toEqual(IDS);
  expect(whole(toMermaid(netOf({ a: 3 }, { t: [{ a: 2 }, { a: 1 }] })))).toBe(
    'flowchart TD\n  p0(["a<br>● 3"])\n  t0["t"]\n  p0 -->|2| t0\n  t0 --> p0\n',
  );
});

test("Promela refuses a count that it cannot hold", () => {
  expect(() => toPromela(netOf({ a: 2 ** 31 }, {}))).toThrow(NetError);
});

const withSpin = test.skipIf(!hasTool("spin") || !hasTool("cc"));

function spin(net: Net, options: Parameters<typeof toPromela>[1] = {}) {
  const cwd = scratchFolder();
  writeFiles(cwd, { "net.pml": whole(toPromela(net, options)) });
  execFileSync("spin", ["-a", "net.pml"], { cwd });
  execFileSync("cc", ["-w", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"], { cwd });
  const report = execFileSync("./pan", ["-c0", "-n", "-w18", "-m100000"], { cwd, encoding: "utf8" });
  return {
    states: Number(/(\d+) states, stored/.exec(report)?.[1]),
    deadlock: /pan:\d+: invalid end state/.test(report),
    overflow: report.includes("assertion violated"),
  };
}

const without = (net: Net, id: string, place?: string): Net => ({
  ...net,
  transitions: net.transitions.flatMap((each) =>
    each.id !== id ? [each] : place ? [{ ...each, outputs: each.outputs.filter((arc) => arc.place !== place) }] : [],
  ),
});

withSpin.each<[string, boolean, (net: Net) => Net]>([
  ["as compiled", false, (net) => net],
  ["that loses a pool token", true, (net) => without(net, "a/write-code:halt", "plan:pool")],
  ["that keeps a write lock", true, (net) => without(net, "a/land:landed", "plan:lock:src")],
  ["that overlooks a halt", true, (net) => without(net, "e/sees:b:halted")],
])("Spin agrees with explore on a plan's net %s", (_, deadlock, change) => {
  const plan = planOf([sliceOf("a", { writes: ["src"] }), sliceOf("b", { writes: ["src"] })]);
  const { net: sound, units } = compilePlan(plan, { jobs: 1, maxRetries: 1 });
  const properEnd: TokenSum[] = [
    ...units.map(({ id }) => ({ places: [`${id}:done`, `${id}:halted`, `${id}:blocked`], tokens: 1 })),
    { places: ["plan:pool"], tokens: 1 },
  ];
  const found = explore(change(sound), { properEnd });
  expect(found).toMatchObject({ deadlock, complete: true });
  expect(spin(change(sound), { properEnd })).toEqual({ states: found.states, deadlock, overflow: false });
});

withSpin("Spin agrees with explore on seeded nets, awkward ids and the smallest nets", () => {
  const sized = randomNets().filter((net) => {
    const { complete, states } = explore(net, { maxStates: 250 });
    return complete && states > 20;
  });
  const smallest = [netOf({}, {}), netOf({ a: 0 }, { idle: [{}, {}] })];
  for (const net of [AWKWARD, ...smallest, ...fc.sample(sized, { seed: 6, numRuns: 3 })]) {
    const { states, deadlock } = explore(net);
    expect(spin(net)).toEqual({ states, deadlock, overflow: false });
  }
});

withSpin("a count that outgrows its type fails an assertion, and maxTokens makes room", () => {
  const net = netOf({ a: 3, b: 0 }, { t: [{ a: 1 }, { b: 100 }] });
  expect(spin(net).overflow).toBe(true);
  expect(spin(net, { maxTokens: 300 })).toEqual({ states: 4, deadlock: true, overflow: false });
});
