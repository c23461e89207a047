import { spawnSync } from "node:child_process";
import { compilePlan } from "@brunchkit/net-compiler";
import fc from "fast-check";
import { expect, test } from "vitest";
import { planOf, randomPlans, sliceOf } from "../../../tools/testing/random-plans.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { readPnml, toDot, toMermaid, toPnml, toPromela } from "../src/analysis.js";
import { NetError } from "../src/index.js";
import { AWKWARD, IDS, netOf, randomNets, ringOf } from "./random-nets.js";

const whole = (chunks: Iterable<string>) => [...chunks].join("");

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
