import { CODE_PREFIXES, type Spec } from "@brunchkit/intent-graph";
import type { ItemKind } from "@brunchkit/intent-graph/internal";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatSpec } from "../src/index.js";
import { read, refusal } from "./specs.js";

const head = "brunch_spec: 1\nitems:\n  - { code: R7, kind: requirement, content: Save }\n";

const everything = (text: string): Spec => ({
  format: "brunch",
  title: text,
  mode: "brownfield",
  profile: "pytest",
  items: Object.entries(CODE_PREFIXES).map(([kind, prefix]) => ({
    code: `${prefix}3`,
    kind: kind as ItemKind,
    content: /\S/.test(text) ? text : "x",
    change: "modified",
    done: true,
    shelved: "deferred",
    ...(kind === "criterion" && { checkability: "manual" as const }),
    ...(kind === "invariant" && { checkability: "automated" as const }),
    ...(kind === "example" && { polarity: "negative" as const }),
    quote: text,
    source: { file: text, line: 4, id: text },
  })),
  edges: [
    { from: "R3", to: "G3", relation: "depends_on" },
    { from: "D3", to: "T3", relation: "derived_from" },
    { from: "I3", to: "R3", relation: "constrains" },
    { from: "EX3", to: "R3", relation: "verifies" },
    { from: "A3", to: "CTX3", relation: "refines" },
    { from: "EX3", to: "AC3", relation: "verifies", basis: "stated", quote: text },
    { from: "CON3", to: "R3", relation: "rules_out", basis: "inferred" },
  ],
  tasks: [
    { id: "1.10", title: text, depends_on: [], done: false, requirements: [] },
    {
      id: "1.1",
      title: "B",
      depends_on: ["1.10"],
      parent: "1.10",
      done: true,
      optional: true,
      requirements: ["R3"],
      criteria: ["AC3"],
    },
  ],
  skipped: [{ file: "a.md", line: 1, text, reason: text }],
  inferred: [text],
});

describe("Brunch's own spec file", () => {
  it("imports back whole, whatever its text", () => {
    const piece = fc.constantFrom(
      ..."a \n\t\r\0\x1a\x7f\u0085\u2028\uFEFF#:-'\"\\|>[]{},&*!%~é".split(""),
      "null",
      "true",
      "1.10",
      "---",
      "...",
      "\n\n",
      "😀",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
        const spec = everything(pieces.join(""));
        expect(read({ "spec.yaml": formatSpec(spec) })).toStrictEqual(spec);
      }),
      { seed: 4, numRuns: 60 },
    );
  });

  it("can be written by hand, and keeps its codes", () => {
    const spec = read({ "shop.yaml": `${head}edges:\ntasks:\n  - { id: 1.10, title: Do }\n` });
    expect(spec).toMatchObject({
      title: "shop",
      items: [{ code: "R7", source: { file: "shop.yaml", line: 3 } }],
      tasks: [{ id: "1.10", done: false }],
    });
  });

  it("changes by one line when one item does", () => {
    const spec = read({ "spec.yaml": head });
    const edited = {
      ...spec,
      items: spec.items.map((item) => ({ ...item, content: "Save all of it ".repeat(20).trim() })),
    };
    const before = formatSpec(spec).split("\n");
    expect(
      formatSpec(edited)
        .split("\n")
        .filter((line, index) => line !== before[index]),
    ).toHaveLength(1);
  });

  it.each([
    ["unknown-key", "titel: A"],
    ["unknown-key", "  - { code: R1, kind: requirement, content: A, dome: true }"],
    ["missing-key", "  - { code: R1, kind: requirement }"],
    ["invalid-value", "mode: blue"],
    ["invalid-value", "  - { code: R1, kind: requirement, content: A, done: maybe }"],
    ["invalid-value", "  - { code: EX1, kind: example, content: A, polarity: neutral }"],
    ["misplaced-key", "  - { code: R1, kind: requirement, content: A, polarity: negative }"],
    ["misplaced-key", "  - { code: EX1, kind: example, content: A, checkability: manual }"],
    ["invalid-code", "  - { code: AC1, kind: requirement, content: A }"],
    ["duplicate-code", "  - { code: R7, kind: requirement, content: A }"],
    ["duplicate-key", "items: []"],
    ["dangling-edge", "edges: [{ from: AC1, relation: verifies, to: R7 }]"],
    ["unknown-citation", "tasks: [{ id: a, title: A, requirements: [R1] }]"],
    ["unknown-parent", "tasks: [{ id: a, title: A, parent: a }]"],
    ["duplicate-task-id", "tasks: [{ id: a, title: A }, { id: a, title: B }]"],
    ["syntax-error", "title: &a A"],
    ["syntax-error", "title: a: b"],
    ["syntax-error", "---\ntitle: A"],
  ])("is refused as %s, with the line, for %j", (code, line) => {
    expect(refusal({ "spec.yaml": `${head}${line}\n` })).toMatchObject([{ code, line: 4 }]);
  });

  it("is refused when it is of a later version", () => {
    expect(refusal({ "spec.yaml": "brunch_spec: 2\nnew: key\n" })).toMatchObject([{ code: "unsupported-version" }]);
  });
});

it.each(["NULL", "Null"])("reads an unquoted %s as that word", (word) => {
  const spec = read({ "spec.yaml": `brunch_spec: 1\nitems:\n  - { code: R1, kind: requirement, content: ${word} }\n` });
  expect(spec.items[0]?.content).toBe(word);
});
