import fc from "fast-check";
import { checkPlan, type Plan } from "../src/index.js";
import { valid } from "./plans.js";

const PIECES = [
  " \n\t\r#:-?,[]{}&*!|>'\"%@`\\~=<.".split(""),
  ["  ", "\n\n", "\n ", ": ", " #", "- ", "---", "...", "//", "/*", "null", "true", "No", "1.10", "0x1f", "1e3"],
  ["\u0085", "\u00a0", "\u2028", "\ufeff", "\ufffd", "\uffff", "\ud800", "\u001b", "\u007f", "é", "한", "😀"],
  ["word", "two words ", "a long run of ordinary words that goes on until it has to be folded somewhere "],
].flat();

/** Text made of all that YAML gives a meaning to. */
export const anyText = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join("")),
  fc
    .array(fc.constantFrom("\n", "\n", " ", "# x", "- y", "\t", ...PIECES.slice(-3)), { size: "medium" })
    .map((all) => all.join("")),
  fc.string({ unit: "binary" }).map((text) => text.replaceAll("\0", "")),
);
export const prose = anyText.map((text) => (/\S/.test(text) ? text : `${text}x`));

const IDS = ["a", "1.10", "true", "null", "007", "1e3", "no", "é-한", "parse_dates", "0x1f", "12345678901234567890"];
const PATHS = ["src/a.ts", "app/[id]/page.tsx", "a, b.md", "#notes", "docs", "1.0", "@scope/x", "it's: here", ".env"];
const some = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 3 });
const targets = some(
  fc.record({ kind: fc.constantFrom("unit-test", "integration-test"), target: fc.constantFrom(...PATHS) }),
);
const command = some(anyText).map((rest) => ["node", ...rest]);

const probe = fc.record(
  {
    boot: command,
    readyPath: fc.constantFrom("/", "/*"),
    featurePath: fc.constantFrom("/a?b=[1]#c", "/health"),
    body: anyText,
    env: fc.dictionary(fc.constantFrom("A", "true", "null", "__proto__", "K".repeat(1100)), anyText),
    expect: fc.record({ status: fc.constant(200), includes: anyText }, { requiredKeys: [] }),
  },
  { requiredKeys: ["boot", "readyPath", "featurePath"] },
);
const epicParts = fc.record(
  {
    summary: prose,
    verification: targets,
    probe,
    reachability: fc.record({ feature: prose }),
    examples: some(fc.record({ run: command, expect: fc.record({ includes: anyText }, { requiredKeys: [] }) })),
  },
  { requiredKeys: ["summary", "examples"] },
);
const sliceParts = fc.record({
  definition: prose,
  writes: fc.subarray(PATHS),
  verification: targets,
  needs: some(fc.nat()),
});

/** Valid plans that use every field, and hold awkward text in each. */
export const anyPlan: fc.Arbitrary<Plan> = fc
  .record({
    ids: fc.shuffledSubarray(IDS, { minLength: 4, maxLength: 4 }),
    epics: fc.array(epicParts, { minLength: 1, maxLength: 2 }),
    slices: fc.array(sliceParts, { minLength: 1, maxLength: 4 }),
    mode: fc.constantFrom("greenfield", "brownfield"),
    profile: fc.option(prose),
    spec: fc.option(fc.record({ title: fc.option(anyText), items: fc.uniqueArray(prose, { maxLength: 2 }) })),
  })
  .map(({ ids, epics, slices, spec, ...rest }) =>
    valid(
      checkPlan({
        ...rest,
        spec: spec && {
          title: spec.title,
          requirements: spec.items.map((id) => ({ id, content: id })),
          criteria: spec.items.map((id, i) => ({ id: `criterion ${i}`, content: id, verifies: i > 0 ? [id] : [] })),
        },
        epics: epics.map((each, i) => ({
          ...each,
          id: `e${i}`,
          examples: each.examples.map((example, n) => ({ ...example, id: `x${i}${n}` })),
        })),
        slices: slices.map(({ needs, ...each }, i) => ({
          ...each,
          id: ids[i],
          epic_id: `e${i % epics.length}`,
          depends_on: i > 0 ? needs.map((need) => ids[need % i]) : [],
          derived_from: spec?.items,
          expect_red: each.verification.length > 0,
        })),
      }),
    ),
  );
