import { expect, test } from "vitest";
import { answerOf, item, planned, sliceOf, specOf } from "./planning.js";

test.each([
  ["manual", 2, true],
  ["automated", 1, undefined],
  ["unclear", 1, undefined],
] as const)("a criterion that is %s makes a plan of version %i", async (checkability, version, manual) => {
  const spec = specOf([item("R1", "Save"), item("AC1", "It looks calm", { checkability })]);
  const { plan } = await planned(spec, [answerOf([sliceOf("save", ["R1", "AC1"])])]);
  expect([plan.schema_version, plan.spec?.criteria[0]?.manual]).toEqual([version, manual]);
});
