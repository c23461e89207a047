import type { OutputOf } from "@brunchkit/capabilities/workspace";
import { type Colors, indented, labelled, paragraphs, safe } from "../text.js";
import { renderLedger, traits } from "./changes.js";
import { brief, columns, renderNext, section } from "./layout.js";
import { doubtOf, type Need, renderNeed } from "./needs.js";

type View = OutputOf<"item.read"> & { readonly specId: string; readonly needs: readonly Need[] };

/** One item: its words and where they came from, its neighbours, what an edit would put in doubt, and its history. */
export function renderItem(view: View, colors: Colors): string {
  const { specId, revision, version, item, edges, neighbours, leftOut, impact, history, needs } = view;
  const { code, kind, content, quote, source, done, shelved } = item;
  const words = new Map(neighbours.map((each) => [each.code, each.content]));
  const links = edges.map(({ from, relation, to, basis }) => [
    `${from} ${relation} ${to}${basis ? ` (${basis})` : ""}`,
    brief(words.get(from === code ? to : from) ?? ""),
  ]);
  const facts: [string, string][] = [["source", `${source.file}:${source.line}${source.id ? ` (${source.id})` : ""}`]];
  if (quote !== undefined) facts.push(["quote", `“${quote}”`]);
  if (shelved ?? done) facts.push(["state", shelved ?? "done"]);
  const next: [string, string][] = [["Reword it", `brunch spec edit ${specId} ${code}`]];
  if (needs.length > 0) next.push(["Settle its needs", `brunch spec reconcile ${specId}`]);
  return paragraphs(
    `${colors.bold(code)} ${kind}, version ${version} (${specId}, revision ${revision})\n  ${indented(safe(content), 2)}${traits(item, colors)}`,
    labelled(facts, colors),
    ...needs.map((need) => renderNeed(need, content, colors)),
    section("Neighbours", [...columns(links), ...(leftOut > 0 ? [`  and ${leftOut} more`] : [])], colors),
    section("An edit would put in doubt", columns(impact.map((each) => [each.code, doubtOf(each)])), colors) ||
      "An edit would put nothing in doubt.",
    renderLedger(history, colors),
    renderNext(next, colors),
  );
}
