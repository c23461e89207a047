import fc from "fast-check";
import { expect, test } from "vitest";
import { createScheduler, type Net, NetError, type Transition } from "../src/index.js";
import { netJsonChunks } from "../src/net.js";

const places = ["a", "b", "c", "d", "e"];
const arcs = fc.uniqueArray(fc.record({ place: fc.constantFrom(...places), weight: fc.integer({ min: 1, max: 3 }) }), {
  selector: (arc) => arc.place,
  maxLength: 3,
});
const nets: fc.Arbitrary<Net> = fc
  .tuple(
    fc.array(fc.nat(4), { minLength: 5, maxLength: 5 }),
    fc.array(fc.record({ inputs: arcs, outputs: arcs, priority: fc.nat(3) }), { maxLength: 14, size: "max" }),
  )
  .map(([tokens, transitions]) => ({
    format: 1,
    places: places.map((id, index) => ({ id, initial: tokens[index]! })),
    transitions: transitions.map((transition, index) => ({ id: `t${index}`, ...transition })),
  }));

test("the scheduler fires what a scan of every transition would, even between firings chosen by the caller", () => {
  fc.assert(
    fc.property(nets, fc.array(fc.option(fc.nat(), { freq: 2 }), { minLength: 40 }), (net, choices) => {
      const scheduler = createScheduler(net);
      const tokens = new Map(net.places.map((place) => [place.id, place.initial]));
      for (const choice of choices) {
        const enabled = net.transitions.filter((t) => t.inputs.every((arc) => tokens.get(arc.place)! >= arc.weight));
        if (enabled.length === 0) return scheduler.fireNext() === undefined;
        const wanted =
          choice === null ? enabled.toSorted((a, b) => b.priority - a.priority)[0]! : enabled[choice % enabled.length]!;
        expect(choice === null ? scheduler.fireNext() : scheduler.fire(wanted.id)).toBe(wanted);
        for (const arc of wanted.inputs) tokens.set(arc.place, tokens.get(arc.place)! - arc.weight);
        for (const arc of wanted.outputs) tokens.set(arc.place, tokens.get(arc.place)! + arc.weight);
        expect(scheduler.marking()).toEqual(new Map([...tokens].filter(([, count]) => count > 0)));
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});

const arc = (place: string, weight = 1) => ({ place, weight });
const netOf = (...transitions: Partial<Transition>[]): Net => ({
  format: 1,
  places: places.map((id) => ({ id, initial: id === "a" ? 1 : 0 })),
  transitions: transitions.map((each) => ({ id: "t", inputs: [], outputs: [], priority: 0, ...each })),
});

test("a complete transition fires only for its outcome", () => {
  const scheduler = createScheduler(
    netOf(
      { id: "go", inputs: [arc("a")], outputs: [arc("b")], dispatch: { step: "work" } },
      { id: "good", inputs: [arc("b")], outputs: [arc("c")], complete: { of: "go", outcome: "good" } },
      { id: "bad", inputs: [arc("b")], outputs: [arc("d")], complete: { of: "go", outcome: "bad" } },
    ),
  );
  expect(() => scheduler.complete("go", "bad")).toThrow(/not enabled/);
  expect([scheduler.fireNext()?.id, scheduler.fireNext()]).toEqual(["go", undefined]);
  expect(() => scheduler.complete("go", "odd")).toThrow(/no outcome "odd"/);
  scheduler.complete("go", "bad");
  expect([...scheduler.marking()]).toEqual([["d", 1]]);
});

test.each([
  ["an unknown place", netOf({ inputs: [arc("nowhere")] })],
  ["a weight of zero", netOf({ outputs: [arc("a", 0)] })],
  ["two arcs from one place", netOf({ inputs: [arc("a"), arc("a")] })],
  ["a repeated transition id", netOf({}, {})],
])("a net with %s is refused", (_, net) => {
  expect(() => createScheduler(net)).toThrow(NetError);
});

test.each([0, 1, 2000, 4001])("the JSON of a net with %i transitions parses back to it", (count) => {
  const net = netOf(...Array.from({ length: count }, (_, index) => ({ id: `"t${index}"` })));
  expect(JSON.parse([...netJsonChunks(net)].join(""))).toEqual(net);
});
