import { withCommas } from "@brunchkit/documents/internal";
import { chainLengths, redundantEdges, topologicalOrder } from "../graph/order.js";
import { epicSizes } from "../rules/structure.js";
import { type Measure, naming, sentences, share } from "./measure.js";

/** With fewer slices than this, a chain or a row is as likely to be right as anything else. */
const MIN_SLICES_TO_JUDGE = 4;
/** The share of slices off the longest chain that earns a full mark: that of a diamond. */
const ENOUGH_OFF_CHAIN = 1 / 4;

/**
 * Whether each dependency says something new. Slices and epics are judged apart: a slice that names what it builds on
 * tells its agent something, even where its epic already waits for that work.
 */
export const redundancy: Measure = ({ plan, sliceIds, epicIds }) => {
  let edges = 0;
  const needless = (
    [
      [plan.slices, sliceIds],
      [plan.epics, epicIds],
    ] as const
  ).flatMap(([units, ids]) => {
    const waitsFor = units.map(({ depends_on }) => depends_on.flatMap((id) => ids.get(id) ?? []));
    edges += waitsFor.reduce((sum, targets) => sum + targets.length, 0);
    return redundantEdges(waitsFor).map(([waiter, awaited]) => `${units[waiter]?.id} → ${units[awaited]?.id}`);
  });
  return {
    value: share(edges - needless.length, edges),
    note: naming("Dependencies that others imply", needless) || "No dependency is implied by others.",
  };
};

/** Whether work can run side by side, and is then brought together. */
export const width: Measure = ({ plan, graph: { waitsFor } }) => {
  const { slices } = plan;
  const order = topologicalOrder(waitsFor);
  if (order.length < waitsFor.length) return { value: 0, note: "A cycle keeps some of the work from starting." };
  const longest = chainLengths(waitsFor, order, (node) => node < slices.length).reduce((a, b) => Math.max(a, b), 0);
  const note = `The longest chain holds ${withCommas(longest)} of ${withCommas(slices.length)} ${slices.length === 1 ? "slice" : "slices"}.`;
  if (slices.length < MIN_SLICES_TO_JUDGE) return { value: 1, note };
  const value = Math.min(1, (1 - longest / slices.length) / ENOUGH_OFF_CHAIN);
  const tied = new Set(slices.flatMap(({ epic_id, depends_on }) => (depends_on.length > 0 ? epic_id : [])));
  const loose = [...epicSizes(plan)].flatMap(([id, size]) => (size >= MIN_SLICES_TO_JUDGE && !tied.has(id) ? id : []));
  const unjoined =
    longest === 1
      ? "No slice waits for another, so none can join their work."
      : naming("Epics in which no slice joins the work of others", loose);
  return { value: unjoined === "" ? value : Math.min(0.5, value), note: sentences(note, unjoined) };
};
