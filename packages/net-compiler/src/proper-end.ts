import type { Compiled } from "./compile-plan.js";

/**
 * How a run may end, as the `properEnd` of `explore` and `toPromela`: each unit is done, halted or blocked, and the pool
 * and the write locks are back.
 */
export const properEndOf = ({ net, units }: Compiled): { places: string[]; tokens: number }[] => [
  ...units.map(({ id }) => ({ places: ["done", "halted", "blocked"].map((end) => `${id}:${end}`), tokens: 1 })),
  ...net.places.filter(({ unit }) => unit === undefined).map(({ id, initial }) => ({ places: [id], tokens: initial })),
];
