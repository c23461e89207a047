import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { PLAN_LIMITS, planSchemas, readPlan } from "../src/index.js";
import { valid, YAML } from "./plans.js";

const folder = new URL("../../../schema/", import.meta.url);
const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
const bytesOf = (name: string) => readFileSync(new URL(name, folder));

test("a released schema never changes", () => {
  const hashes = files.map((name) => [name, createHash("sha256").update(bytesOf(name)).digest("hex")]);
  expect(Object.fromEntries(hashes)).toEqual({
    "plan-v1.json": "441a17abcc2c2db59719e50c62369b16174e948fb6af93aaf10ff0249885ce3b",
  });
});

test("the registry holds each schema file under its version", () => {
  const onDisk = files.map((name) => [/\d+/.exec(name)?.[0], JSON.parse(bytesOf(name).toString())]);
  expect(planSchemas).toEqual(Object.fromEntries(onDisk));
});

test("a strict validator accepts the schema, and with it a plan that was read", () => {
  const validate = new Ajv({ strict: true, strictTuples: false }).compile(planSchemas[1]!);
  expect(validate(valid(readPlan(YAML)))).toBe(true);
  expect(planSchemas[1]).toMatchObject({ properties: { slices: { maxItems: PLAN_LIMITS.slices } } });
});

test("the manual's example is valid, with no warning", () => {
  const manual = readFileSync(new URL("../docs/plan.md", folder), "utf8");
  expect(readPlan(/```yaml\n(.*?)```/s.exec(manual)?.[1] ?? "")).toMatchObject({ ok: true, findings: [] });
});
