import { quote } from "@brunchkit/documents/internal";
import type { ItemKind } from "@brunchkit/intent-graph/internal";
import type { Draft, Entry } from "../draft.js";
import { warning } from "../finding.js";
import type { Claim, Scope, Statement } from "./scope.js";
import { keyOf } from "./source-ids.js";

/** The grounds, strongest first, with what a statement is when a stronger ground is present. */
const CLAIMS: readonly { claim: Claim; otherwise: ItemKind; name: string }[] = [
  { claim: "heading", otherwise: "constraint", name: "numbered requirement headings" },
  { claim: "id", otherwise: "constraint", name: "statements with a requirement's id" },
  { claim: "own-id", otherwise: "constraint", name: "statements with ids of their own under a requirements heading" },
  { claim: "bullet", otherwise: "constraint", name: "statements under a requirements heading that have no id" },
  { claim: "story", otherwise: "goal", name: "user stories" },
  { claim: "feature", otherwise: "context", name: "listed features" },
  { claim: "quality", otherwise: "constraint", name: "technical and non-functional requirements" },
];

/** Decides which statements are the requirements, and says so. Gives the ground that won, if any. */
export function chooseRequirements({ draft, statements }: Scope, anyIdCounts: boolean): Claim | undefined {
  const claims = new Map([...statements].map(([entry, { claim }]) => [entry, claim]));
  dropChanceIds(claims);
  for (const entry of [...repeated(draft, statements), ...bareGroups(statements)]) {
    entry.kind = "context";
    claims.delete(entry);
  }
  const present = new Set(claims.values());
  const best = CLAIMS.find(({ claim }) => present.has(claim));
  for (const { claim, otherwise, name } of CLAIMS) {
    const wins = claim === best?.claim || (anyIdCounts && claim === "own-id" && best?.claim === "id");
    const entries = [...claims].flatMap(([entry, own]) => (own === claim ? [entry] : []));
    for (const entry of entries) entry.kind = wins ? "requirement" : otherwise;
    if (entries.length === 0 || claim === "heading" || (wins && claim === "id")) continue;
    const as = otherwise === "context" ? otherwise : `${otherwise}s`;
    draft.inferred.push(
      wins
        ? `The ${name} (${entries.length}) were taken as requirements.`
        : `The ${name} (${entries.length}) were kept as ${as}, since the requirements are the ${best?.name}.`,
    );
  }
  return best?.claim;
}

/** "UTF-8:" starts a bullet as an id would. A scheme of ids is used more than once, and counts from near 1. */
function dropChanceIds(claims: Map<Entry, Claim>): void {
  const own = [...claims].flatMap(([entry, claim]) => (claim === "own-id" ? [entry] : []));
  if (own.length > 1 && own.some(({ id = "" }) => /\D(?:0\d|1(?!\d)|\d0[01]\b)/.test(id))) return;
  for (const entry of own) {
    claims.set(entry, "bullet");
    entry.content = `${entry.id}: ${entry.content}`;
  }
}

/** An id in a summary table, or in a later remark, is the same requirement as the one written out in full. */
function repeated(draft: Draft, statements: ReadonlyMap<Entry, Statement>): Entry[] {
  const rank = ({ inRequirements, block }: Statement): number =>
    (inRequirements ? 4 : 0) + (block.type === "heading" ? 2 : block.type === "row" ? 0 : 1);
  const named = [...statements].filter(([{ id }, { claim }]) => id && claim !== "bullet" && claim !== "feature");
  const key = ({ id = "" }: Entry, { claim }: Statement): string => `${claim} ${keyOf(id)}`;
  const best = new Map<string, readonly [Entry, Statement]>();
  for (const pair of named) {
    const rival = best.get(key(...pair));
    if (!rival || rank(pair[1]) > rank(rival[1])) best.set(key(...pair), pair);
  }
  const mains = new Map<Entry, Entry>();
  for (const [entry, statement] of named) {
    const [main, mainStatement] = best.get(key(entry, statement)) ?? [entry, statement];
    if (main === entry) continue;
    if (rank(statement) < rank(mainStatement) || statement.block.type === "row") mains.set(entry, main);
    else {
      const message = `The id ${quote(entry.id ?? "")} is also used on line ${main.line}. Both were kept.`;
      draft.findings.push(warning("duplicate-id", message, "Give each its own id, so that it can be cited.", entry));
    }
  }
  for (const link of draft.links.slice()) {
    const main = mains.get(link.to);
    if (main) draft.links.push({ from: link.from, to: main });
  }
  for (const [entry, main] of mains) {
    draft.links.push({ from: entry, to: main, relation: "refines" });
    main.shelved ??= entry.shelved;
  }
  return [...mains.keys()];
}

/** "FR-1: Accounts", with nothing under it but FR-1.1 and FR-1.2, is a title and not a third thing to build. */
function bareGroups(statements: ReadonlyMap<Entry, Statement>): Entry[] {
  const groups = new Set<Entry>();
  for (const { owner, claim } of statements.values()) {
    const outer = owner && statements.get(owner);
    if (outer?.claim === claim && outer.block.type === "heading" && !owner?.content.includes("\n"))
      groups.add(owner as Entry);
  }
  return [...groups];
}
