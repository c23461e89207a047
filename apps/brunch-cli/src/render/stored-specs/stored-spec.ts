import type { OutputOf, SpecStatus } from "@brunchkit/capabilities/workspace";
import { specSections } from "../spec.js";
import { type Colors, indented, safe } from "../text.js";
import { paragraphs, titleOf } from "./layout.js";
import { renderDoubts, renderStale } from "./needs.js";
import { renderNextAfterChange } from "./next-steps.js";

/** A stored spec: how it stands, what it says, and what edits have left to settle. */
export const renderStoredSpec = (spec: OutputOf<"spec.read">, status: SpecStatus, colors: Colors): string =>
  paragraphs(
    `${colors.bold(titleOf(spec))} (${spec.specId}, revision ${spec.revision})\n${status.state}: ${status.reason}`,
    spec.brief && `  ${indented(safe(spec.brief), 2)}`,
    ...specSections(spec, colors),
    renderDoubts(spec.needs, colors),
    renderStale(status.staleSlices, colors),
    renderNextAfterChange(status, colors),
  );
