import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocument } from "../src/index.js";

const command = { type: ["string", "array"], items: { type: "string" } };
const settings = {
  type: "object",
  additionalProperties: false,
  properties: {
    setup: command,
    gates: { type: "array", items: { type: "object", required: ["run"], properties: { run: command } } },
    env: { type: "object", additionalProperties: { type: "string" } },
    jobs: { type: "integer", minimum: 1 },
    landing: { enum: ["full", "affected"] },
    timeout: { type: "string", pattern: "^\\d+[smh]$", description: "A duration such as 30m." },
    either: { type: ["string", "number"] },
  },
};

function valueOf(text: string, schema: object = settings): unknown {
  const result = readDocument(text, schema);
  if (!result.ok) throw new Error(JSON.stringify(result.findings));
  return result.value;
}

function findingsOf(...args: Parameters<typeof readDocument>) {
  const result = readDocument(...args);
  return result.ok ? [] : result.findings;
}

test.each(["", "\n", "# Nothing yet.\n", "---\n", "\uFEFF"])("the file %j is an empty mapping", (text) => {
  expect(valueOf(text)).toEqual({});
});

test("a key left empty is absent", () => {
  expect(valueOf("setup:\nenv:\n  A:\n")).toStrictEqual({ env: {} });
});

test("a number or boolean is its source text only where a string is wanted", () => {
  expect(valueOf("setup: [sleep, 1.10]\nenv: { A: True, 1.50: 010 }\njobs: 2\neither: 1.10")).toEqual({
    setup: ["sleep", "1.10"],
    env: { A: "True", "1.50": "010" },
    jobs: 2,
    either: 1.1,
  });
});

test("a string is wanted through references, combinations and key patterns", () => {
  const schema = {
    definitions: { text: { anyOf: [{ type: "string" }, { type: "array", items: { $ref: "#/definitions/text" } }] } },
    patternProperties: { "^x": { $ref: "#/definitions/text" } },
  };
  expect(valueOf("x1: [[1.0]]\ny: 1.0", schema)).toEqual({ x1: [["1.0"]], y: 1 });
});

test("__proto__ and constructor are keys like any other", () => {
  const { env } = valueOf("env: { __proto__: a, constructor: 1 }") as { env: object };
  expect(Object.entries(env)).toEqual([
    ["__proto__", "a"],
    ["constructor", "1"],
  ]);
  expect(findingsOf("{}", { required: ["constructor"] })).toMatchObject([{ code: "missing-key" }]);
});

test("every fault is reported at once, in the author's terms", () => {
  const text = "setup: { a: b }\njobs: 0\nlanding: ful\ntimeout: 30\ngates:\n  - name: x\nenv: { a/b: [] }\njob: 1\n";
  expect(findingsOf(text, settings)).toMatchObject([
    { line: 1, message: "setup is a mapping, but must be text or a list." },
    { line: 2, column: 7, message: "jobs is 0, but must be at least 1." },
    { line: 3, hint: expect.stringContaining('Did you mean "full"?') },
    { line: 4, message: expect.stringContaining("a duration such as 30m") },
    { line: 6, code: "missing-key", path: ["gates", 0, "run"] },
    { line: 7, code: "wrong-type", path: ["env", "a/b"] },
    { line: 8, hint: expect.stringContaining('Did you mean "jobs"?') },
  ]);
});

test("maxBytes counts bytes, not characters", () => {
  expect(findingsOf("a: éé", {}, { maxBytes: 7 })).toEqual([]);
  expect(findingsOf("a: éé", {}, { maxBytes: 6 })).toMatchObject([{ code: "too-large", line: 1, column: 1 }]);
});

test("JSON reads as JSON.parse does, and as it does when a comment makes it YAML", () => {
  const withoutEmpty = (_: string, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null))
      : value;
  const values = fc.array(fc.jsonValue({ maxDepth: 4, stringUnit: "binary" }), { maxLength: 4 });
  fc.assert(
    fc.property(values, fc.constantFrom("", "\t", "  "), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const fast = readDocument(text, {});
      const slow = readDocument(`${text}\n# YAML`, {});
      if (!fast.ok) {
        expect(slow).toEqual(fast);
        return;
      }
      expect(fast.value).toEqual(JSON.parse(text, withoutEmpty));
      expect(slow.ok && slow.value).toEqual(fast.value);
      for (const index of value.keys()) expect(slow.ok && slow.locate([index])).toEqual(fast.locate([index]));
    }),
    { seed: 1, numRuns: 200 },
  );
});
