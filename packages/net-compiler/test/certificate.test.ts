import { checkCertificate, createScheduler } from "@brunchkit/petri-net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { planOf, randomPlans, sliceOf } from "../../../tools/testing/random-plans.js";
import { compilePlan } from "../src/index.js";
import type { UnitProgress } from "../src/progress.js";

const steps = ["prepare", "red", "write-code", "green", "probe", "land", "gone"] as const;
const outcomes = ["ready", "refused", "passed", "failed", "conflict", "landed", "halt", "odd"];
const anyProgress: fc.Arbitrary<UnitProgress | undefined> = fc.oneof(
  fc.constantFrom(undefined, { end: "done" as const }, { end: "halted" as const }),
  fc.record({
    from: fc.constantFrom(undefined, "write-tests", "audit", "probe"),
    outcomes: fc.array(fc.record({ step: fc.constantFrom(...steps), outcome: fc.constantFrom(...outcomes) })),
    inFlight: fc.boolean(),
  }),
);

test("every plan is certified, under any policy and from any progress", () => {
  const policies = fc.record({ jobs: fc.integer({ min: 1, max: 5 }), maxRetries: fc.nat(3) });
  const property = fc.property(
    randomPlans,
    policies,
    fc.array(anyProgress, { size: "medium" }),
    (plan, policy, each) => {
      const ids = ["run", ...[...plan.slices, ...plan.epics].map(({ id }) => id)];
      const progress = new Map(ids.flatMap((id, at) => (each[at] ? [[id, each[at]] as const] : [])));
      const { net, certificate } = compilePlan(plan, { ...policy, progress });
      expect(checkCertificate(net, certificate)).toEqual({ certified: true, problems: [] });
    },
  );
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test("a certificate is plain JSON, and proves its net once both have been written and read", () => {
  const compiled = compilePlan(planOf([sliceOf("a", { writes: ["src"] }), sliceOf("b")]));
  const { net, certificate } = JSON.parse(JSON.stringify(compiled));
  expect(certificate).toStrictEqual(compiled.certificate);
  expect(checkCertificate(net, certificate).certified).toBe(true);
});

test("a slice taken up just after it landed leaves its locks free", () => {
  const progress = new Map([["a", { outcomes: [{ step: "land", outcome: "landed" }] }]]);
  const scheduler = createScheduler(
    compilePlan(planOf([sliceOf("a", { writes: ["src"] }), sliceOf("b")]), { progress }).net,
  );
  while (scheduler.fireNext());
  expect([...scheduler.marking().keys()]).toEqual(expect.arrayContaining(["a:done", "b:prepare:running"]));
});

test("a dependency that is listed twice is waited for once", () => {
  const { net, certificate } = compilePlan(planOf([sliceOf("a"), sliceOf("b", { depends_on: ["a", "a"] })]));
  expect(checkCertificate(net, certificate).problems).toEqual([]);
});
