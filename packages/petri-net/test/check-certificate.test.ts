import fc from "fast-check";
import { expect, test } from "vitest";
import { type Certificate, checkCertificate, type Net, type Transition } from "../src/index.js";
import type { PlaceLabel } from "../src/proof/certificate.js";

const at = (rank: number, holding?: number): PlaceLabel => ({ role: "control", rank, holding });
const PLACES: Record<string, [initial: number, label: PlaceLabel]> = {
  lock: [1, { role: "resource", order: 0 }],
  pool: [1, { role: "resource", order: 1 }],
  "a:waiting": [1, at(0)],
  "a:ready": [0, at(1, 0)],
  "a:running": [0, at(2, 1)],
  "a:failed": [0, at(3, 0)],
  "a:left": [2, { role: "left", budget: "tries" }],
  "a:spent": [0, { role: "spent", budget: "tries" }],
  "a:done": [0, { role: "end" }],
  "a:halted": [0, { role: "end" }],
  "b:waiting": [1, at(0)],
  "b:done": [0, { role: "end" }],
  "b:blocked": [0, { role: "end" }],
};
const arcs = (text: string) =>
  text.split(" ").map((arc) => ({ place: arc.split("*")[0]!, weight: Number(arc.split("*")[1] ?? 1) }));
const move = (from: string, to: string, more: Partial<Transition> = {}) => ({
  unit: from[0],
  priority: 0,
  inputs: arcs(from),
  outputs: arcs(to),
  ...more,
});
const ending = (outcome: string) => ({ complete: { of: "work", outcome } });
const MOVES = {
  start: move("a:waiting lock", "a:ready"),
  work: move("a:ready pool", "a:running", { dispatch: { step: "work" } }),
  good: move("a:running", "a:done pool lock", ending("good")),
  bad: move("a:running", "a:failed pool", ending("bad")),
  retry: move("a:failed a:left", "a:ready a:spent"),
  quit: move("a:failed a:spent*2", "a:halted a:spent*2 lock"),
  follow: move("b:waiting a:done", "b:done a:done"),
  block: move("b:waiting a:halted", "b:blocked a:halted"),
};
type Moves = Record<string, ReturnType<typeof move> | undefined>;

function specimen(moves: Moves = {}, places: typeof PLACES = {}): [Net, Certificate] {
  const all = Object.entries({ ...PLACES, ...places });
  return [
    {
      format: 1,
      places: all.map(([id, [initial]]) => ({ id, initial, unit: id.includes(":") ? id[0] : undefined })),
      transitions: Object.entries<Moves[string]>({ ...MOVES, ...moves }).flatMap(([id, each]) =>
        each ? { id, ...each } : [],
      ),
    },
    {
      format: 1,
      units: ["a", "b"],
      labels: all.map(([, [, label]]) => label),
      holdings: [{ resource: 0 }, { resource: 1, below: 0 }],
    },
  ];
}

test("a sound net that no compiler made is certified", () => {
  expect(checkCertificate(...specimen())).toEqual({ certified: true, problems: [] });
});

test.each<[string, RegExp, Moves, typeof PLACES?]>([
  ["a free retry", /"retry" neither raises/, { retry: move("a:failed", "a:ready") }],
  [
    "a budget that is refilled",
    /"bad" puts tokens in "a:left"/,
    { bad: move("a:running", "a:failed pool a:left", ending("bad")) },
  ],
  ["no way out of a spent budget", /"a:failed" does not have an exit/, { quit: undefined }],
  [
    "a budget smaller than its exit reads",
    /in a budget of 1/,
    {},
    { "a:left": [1, { role: "left", budget: "tries" }] },
  ],
  ["an end that is not handled", /"b:waiting" does not have an exit/, { block: undefined }],
  ["a lock that is kept", /"good" does not move just/, { good: move("a:running", "a:done pool", ending("good")) }],
  ["a wait for a later unit", /of no earlier unit/, { start: move("a:waiting lock b:done", "a:ready b:done") }],
  ["resources taken out of order", /out of order/, {}, { lock: [1, { role: "resource", order: 2 }] }],
  ["an empty pool", /"pool" starts empty/, {}, { pool: [0, { role: "resource", order: 1 }] }],
  ["two tokens for a unit", /2 control tokens/, {}, { "b:done": [1, { role: "end" }] }],
  [
    "a trap that is labelled an end",
    /"b:trap" must be labelled/,
    { trip: move("b:waiting", "b:trap") },
    { "b:trap": [0, { role: "end" }] },
  ],
  ["a step with no outcome", /"a:running" does not have an exit/, { good: undefined, bad: undefined }],
  ["outcomes of a step that never starts", /"good" does not leave/, { work: move("a:ready pool", "a:running") }],
  ["a way out of a step in flight", /"bad" leaves a running place/, { bad: move("a:running", "a:failed pool") }],
  [
    "a way into a step that starts nothing",
    /"slip" enters the running place/,
    { slip: move("a:ready pool", "a:running") },
  ],
  [
    "an outcome that needs a budget",
    /may not be enabled/,
    { bad: move("a:running a:left", "a:failed pool a:spent", ending("bad")) },
  ],
  ["an arc to nowhere", /not a place/, { start: move("a:waiting lock", "a:lost") }],
])("a net with %s is refused", (_, problem, moves, places) => {
  expect(checkCertificate(...specimen(moves, places))).toEqual({
    certified: false,
    problems: expect.arrayContaining([expect.stringMatching(problem)]),
  });
});

test("a net with many faults gives the first twenty, and counts the rest", () => {
  const loops = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`loop${n}`, move("b:waiting", "b:waiting")]));
  expect(checkCertificate(...specimen(loops)).problems.slice(20)).toEqual(["And 30 more."]);
});

test("the checker answers, and does not throw, whatever part of a net or a certificate is replaced", () => {
  const property = fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 6 }), fc.anything(), (path, junk) => {
    const replace = (value: unknown, [step, ...rest]: number[]): unknown => {
      if (step === undefined || typeof value !== "object" || value === null) return junk;
      const key = Object.keys(value)[step % Object.keys(value).length]!;
      return Object.assign(structuredClone(value), { [key]: replace(Reflect.get(value, key), rest) });
    };
    const { certified, problems } = checkCertificate(...(replace(specimen(), path) as [Net, Certificate]));
    expect(certified).toBe(problems.length === 0);
  });
  fc.assert(property, { seed: 6, numRuns: 2000 });
});
