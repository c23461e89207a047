import type { OutputOf } from "@brunchkit/capabilities/workspace";
import { mark } from "../news.js";
import type { Colors } from "../text.js";
import { changeLines } from "./changes.js";
import { columns, paragraphs, section } from "./layout.js";
import { doubtOf } from "./needs.js";

/** A changeset that has just been made, and the needs that it raised. */
export function renderApplied({ specId, revision, diff, needs }: OutputOf<"changeset.apply">, colors: Colors): string {
  const lines = changeLines(diff, colors);
  if (lines.length === 0)
    return `${mark("info", colors)} It says that already, so ${specId} stays at revision ${revision}.`;
  return paragraphs(
    [`${mark("done", colors)} ${specId} is at revision ${revision}.`, ...lines].join("\n"),
    section(
      `Now in doubt (${needs.length})`,
      columns(needs.map((need) => [`need ${need.needId}`, need.code, doubtOf(need)])),
      colors,
    ),
  );
}
