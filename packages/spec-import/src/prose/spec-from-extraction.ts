import { schemaFindings } from "@brunchkit/documents";
import { quote } from "@brunchkit/documents/internal";
import { RELATION_POLICY } from "@brunchkit/intent-graph";
import { type Draft, type Entry, finish } from "../draft.js";
import { chooseSpec } from "../files/choose-spec.js";
import { specFinding } from "../files/data-file.js";
import { type SourceFile, sourceFiles, type SpecFile } from "../files/source-file.js";
import { error, Refusal } from "../finding.js";
import { readMarkdownSpec } from "../formats/markdown-spec.js";
import { type ImportOptions, resultOf, type SpecResult, titleOf, withUnread } from "../spec-result.js";
import { type Extraction, extractionSchema } from "./extraction-schema.js";
import { quoteFinder, unwrapped } from "./find-quote.js";

/** The texts to show a model, and in which its quotes are looked for. None if the files are not readable documents. */
export function proseOf(files: readonly SpecFile[]): { path: string; text: string }[] {
  try {
    const sources = sourceFiles(files);
    const choice = chooseSpec(sources);
    if (choice.shape === "data") return [];
    return readMarkdownSpec(choice, sources).read.map(({ path, text }) => ({ path, text: text() }));
  } catch (thrown) {
    if (thrown instanceof Refusal) return [];
    throw thrown;
  }
}

/**
 * Makes a spec of what a model extracted from prose. Every quote must be in the files, and gives its item's line. The
 * findings of a refusal are worded to be sent back to the model.
 */
export function specFromExtraction(
  files: readonly SpecFile[],
  result: unknown,
  options: ImportOptions = {},
): SpecResult {
  return resultOf(() => {
    const sources = sourceFiles(files);
    const choice = chooseSpec(sources);
    if (choice.shape === "data")
      throw new Refusal(error("not-prose", "This spec is not prose.", "Import it as it is."));
    const misshapen = schemaFindings(result, extractionSchema, "the reply");
    if (misshapen.length > 0) throw new Refusal(misshapen.map((each) => specFinding(each)));
    const { title, items } = result as Extraction;
    const { draft, read } = readMarkdownSpec(choice, sources);

    const extracted = locatedEntries(items, read, draft);
    linkVerifications(items, extracted, draft);
    const order = new Map(read.map(({ path }, index) => [path, index]));
    draft.entries = [...draft.entries.filter((entry) => !isRestated(entry, extracted)), ...extracted].sort(
      (a, b) => (order.get(a.file) ?? 0) - (order.get(b.file) ?? 0) || a.line - b.line,
    );
    draft.inferred.push(
      `A model extracted ${items.length} of the items from prose, and each quote was found in its file.`,
    );
    return withUnread(finish(draft, "prose", titleOf(draft.title || title?.trim(), choice, options)), sources, read);
  });
}

function locatedEntries(items: Extraction["items"], files: readonly SourceFile[], draft: Draft): Entry[] {
  const finders = files.map(({ path, text }) => ({ file: path, find: quoteFinder(text()) }));
  const exclusions = draft.entries.filter(({ excludes }) => excludes);
  const isExcluded = ({ file, line }: Pick<Entry, "file" | "line">): boolean =>
    exclusions.some((each) => each.file === file && each.line <= line && line <= (each.end ?? each.line));
  return items.map((item, index) => {
    const named = finders.filter(({ file }) => file === item.file);
    const matches = (named.length > 0 ? named : finders).flatMap(({ file, find }) =>
      find(item.quote).map((span) => ({ file, ...span })),
    );
    const match = matches.find((each) => item.kind !== "requirement" || !isExcluded(each));
    if (!match && matches[0]) {
      const message = `items[${index}] is a requirement, but its quote is from what the text rules out or leaves for later.`;
      draft.findings.push(error("excluded-requirement", message, "Make it a constraint, or drop it.", matches[0]));
    } else if (!match) {
      const message = `The quote of items[${index}] is not in ${named[0] ? quote(named[0].file) : "the text"}: ${quote(item.quote)}.`;
      const hint = "Copy one unbroken passage exactly, with its punctuation and Markdown, or drop the item.";
      draft.findings.push(error("quote-not-found", message, hint));
    }
    return { kind: item.kind, content: item.content, quote: item.quote, file: "", line: 0, ...match };
  });
}

function linkVerifications(items: Extraction["items"], entries: readonly Entry[], draft: Draft): void {
  const byId = new Map<string, Entry | undefined>();
  for (const [index, { id }] of items.entries()) {
    if (id === undefined) continue;
    if (byId.has(id))
      draft.findings.push(error("duplicate-id", `The id ${quote(id)} is used twice.`, "Give each item its own."));
    byId.set(id, entries[index]);
  }
  const rule = RELATION_POLICY.verifies;
  for (const [index, from] of entries.entries()) {
    for (const id of items[index]?.verifies ?? []) {
      const to = byId.get(id);
      if (to && to.kind !== from.kind && rule.from.includes(from.kind) && rule.to.includes(to.kind))
        draft.links.push({ from, to });
      else {
        const message = `items[${index}] (${from.kind}) cannot verify ${quote(id)} (${to?.kind ?? "no item has this id"}).`;
        const hint =
          "A criterion verifies a requirement or an invariant, by its id. An example verifies one of those, or a criterion.";
        draft.findings.push(error("invalid-verifies", message, hint));
      }
    }
  }
}

/** What was read without a model stays, so that nothing vanishes, unless the model says the same of the same lines. */
function isRestated(entry: Entry, extracted: readonly Entry[]): boolean {
  if (entry.excludes) return false;
  const same = extracted.filter(
    ({ file, line }) => file === entry.file && entry.line <= line && line <= (entry.end ?? entry.line),
  );
  if (same.length === 0) return false;
  const left = same.reduce(
    (text, { quote = "" }) => text.replace(unwrapped(quote).joined, ""),
    unwrapped(entry.content).joined,
  );
  return !/[\p{L}\p{N}]/u.test(left);
}
