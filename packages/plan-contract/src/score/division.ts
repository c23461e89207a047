import { withCommas } from "@brunchkit/documents/internal";
import type { Slice } from "../plan.js";
import { overlaps } from "../rules/write-conflicts.js";
import { idsOf, type Measure, naming, sentences, share } from "./measure.js";

/** Judgements of what one agent does well in one sitting, not measurements. */
const MOST = { paths: 5, requirements: 4, characters: 2000 };

/** Whether each path has one owner. Taking turns at a path is safe but ties slices together, so it earns half. */
export const singleWriters: Measure = ({ plan, graph }) => {
  const { pairs, ordered } = overlaps(plan, graph);
  const unorderedIndexes = new Set(pairs.flatMap(([a, b], index) => (ordered[index] ? [] : [a.slice, b.slice])));
  const sharingIndexes = new Set(pairs.flatMap(([a, b]) => [a.slice, b.slice]));
  const silent = plan.slices.filter(({ writes }) => writes.length === 0);
  const racing = plan.slices.filter((_, index) => unorderedIndexes.has(index));
  const sharing = plan.slices.filter((_, index) => sharingIndexes.has(index) && !unorderedIndexes.has(index));
  const faults = sentences(
    naming("Slices that do not say what they write", idsOf(silent)),
    naming("Slices that write the same path in no set order", idsOf(racing)),
    naming("Slices that take turns at a path", idsOf(sharing)),
  );
  return {
    value: share(plan.slices.length - silent.length - racing.length - sharing.length / 2, plan.slices.length),
    note: faults || "Every path has one writer.",
    rejects: silent.length + racing.length > 0,
  };
};

/** Whether each slice is small. One that is twice the limit on any count earns half. */
export const sliceSize: Measure = ({ plan: { spec, slices } }) => {
  const requirements = new Set(idsOf(spec?.requirements ?? []));
  const load = ({ writes, derived_from, definition }: Slice): number =>
    Math.max(
      1,
      writes.length / MOST.paths,
      derived_from.filter((id) => requirements.has(id)).length / MOST.requirements,
      definition.length / MOST.characters,
    );
  const limits = `${MOST.paths} paths, ${MOST.requirements} requirements or ${withCommas(MOST.characters)} characters of definition`;
  const large = slices.filter((slice) => load(slice) > 1);
  return {
    value: share(
      slices.reduce((sum, slice) => sum + 1 / load(slice), 0),
      slices.length,
    ),
    note: naming(`Slices with more than ${limits}`, idsOf(large)) || `No slice has more than ${limits}.`,
  };
};
