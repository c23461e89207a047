import type { Net } from "@brunchkit/petri-net";

export type Verdict =
  "good" | "malformed" | "stuck" | "resource-not-full" | "endless" | "outcome-refused" | "too-large";

/**
 * Judges a net by visiting every state of its runs, as the interpreter runs it: a state is the marking and the steps
 * in flight, and a step in flight may end with any of its outcomes. It shares nothing with the checker or the scheduler.
 */
export function judge(net: Net, limit = 50_000): Verdict {
  const slot = new Map(net.places.map(({ id }, at) => [id, at]));
  const ids = new Set(net.transitions.map(({ id }) => id));
  const sides = net.transitions.flatMap(({ inputs, outputs }) => [inputs, outputs]);
  if (slot.size < net.places.length || ids.size < net.transitions.length) return "malformed";
  if (sides.some((arcs) => new Set(arcs.map(({ place }) => place)).size < arcs.length)) return "malformed";
  if (sides.flat().some(({ place, weight }) => !slot.has(place) || weight < 1)) return "malformed";

  // Each step in flight is counted in a slot after the places.
  const flights = net.transitions.filter(({ dispatch }) => dispatch).map(({ id }) => id);
  const flight = (id: string) => (flights.includes(id) ? slot.size + flights.indexOf(id) : -1);
  const moves = net.transitions.map(({ id, inputs, outputs, dispatch, complete }) => ({
    takes: inputs.map(({ place, weight }) => [slot.get(place)!, weight] as const),
    gives: outputs.map(({ place, weight }) => [slot.get(place)!, weight] as const),
    starts: dispatch && !complete ? flight(id) : undefined,
    ends: complete && flight(complete.of),
  }));
  const units = [...new Set(net.places.flatMap(({ unit }) => unit ?? []))];

  function atRest(state: number[]): Verdict {
    const count = (id: string) => state[slot.get(id) ?? -1] ?? 0;
    if (state.slice(slot.size).some((steps) => steps > 0)) return "stuck";
    if (units.some((unit) => count(`${unit}:done`) + count(`${unit}:halted`) + count(`${unit}:blocked`) !== 1))
      return "stuck";
    const isFull = net.places.every(({ id, unit, initial }) => unit !== undefined || count(id) === initial);
    return isFull ? "good" : "resource-not-full";
  }

  const onPath = new Map<string, boolean>();
  function visit(state: number[], depth: number): Verdict {
    const key = String.fromCharCode(...state);
    if (onPath.has(key)) return onPath.get(key) ? "endless" : "good";
    if (onPath.size >= limit || depth > 1000) return "too-large";
    onPath.set(key, true);
    let isDead = true;
    for (const { takes, gives, starts, ends } of moves) {
      if (ends !== undefined && (ends < 0 || state[ends] === 0)) continue;
      if (takes.some(([at, weight]) => state[at]! < weight)) {
        if (ends === undefined) continue;
        return "outcome-refused";
      }
      isDead = false;
      const next = [...state];
      for (const [at, weight] of takes) next[at]! -= weight;
      for (const [at, weight] of gives) next[at]! += weight;
      if (starts !== undefined) next[starts]! += 1;
      if (ends !== undefined) next[ends]! -= 1;
      const verdict = visit(next, depth + 1);
      if (verdict !== "good") return verdict;
    }
    onPath.set(key, false);
    return isDead ? atRest(state) : "good";
  }
  return visit([...net.places.map(({ initial }) => initial), ...flights.map(() => 0)], 0);
}
