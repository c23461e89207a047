import { CapabilityError } from "@brunchkit/capabilities";
import { badInput } from "@brunchkit/capabilities/internal/terminal";
import type { OutputOf, Workspace } from "@brunchkit/capabilities/workspace";
import { EXIT, type Outcome } from "../../outcome.js";
import { renderApplied, renderNeeds, renderStale } from "../../render/stored-specs/needs.js";
import { renderNextAfterChange } from "../../render/stored-specs/next-steps.js";
import { paragraphs } from "../../render/text.js";
import { canAsk } from "../../terminal/ask.js";
import type { Session } from "../../terminal/session.js";
import { classify } from "./classify.js";
import { changesOf, type Edit, type EditFlags, lacksWords, readEdit } from "./edit-changes.js";
import { withTypedWords } from "./typed-words.js";
import { withWorkspace } from "./with-workspace.js";

type Applied = OutputOf<"changeset.apply">;

export function edit(
  session: Session,
  specId: string,
  code: string | undefined,
  words: string | undefined,
  flags: EditFlags,
): Promise<Outcome> {
  const wanted = readEdit({ ...flags, code, words });
  return withWorkspace(session, wanted, async (workspace) => {
    const { call } = workspace;
    const colors = session.outColors;
    const applied = await make(session, workspace, specId, wanted);
    if (!applied)
      return { exit: EXIT.notDone, json: { ok: false, specId }, text: "No words were given, so nothing changed." };
    const status = await call("spec.getStatus", { specId });
    const { staleSlices } = status;
    // The change is made, and is shown before any agent is waited for.
    if (!session.json)
      process.stdout.write(`${paragraphs(renderApplied(applied, colors), renderStale(staleSlices, colors))}\n\n`);

    const classified = applied.needs.length > 0 ? await classify(session, workspace, specId, wanted) : undefined;
    const left = classified?.needs;
    const raised = new Set(applied.needs.map(({ needId }) => needId));
    const needs = left?.filter(({ needId }) => raised.has(needId)) ?? applied.needs;
    return {
      exit: session.signal.aborted ? EXIT.interrupted : EXIT.done,
      json: {
        ok: true,
        ...applied,
        needs,
        staleSlices,
        confirmed: classified?.confirmed ?? 0,
        unclassified: classified?.problem,
      },
      text: paragraphs(
        left && renderNeeds({ needs, items: (await call("spec.read", { specId })).items }, colors),
        renderNextAfterChange({ ...status, needs: left?.length ?? status.needs }, colors),
      ),
    };
  });
}

/** Gives undefined if words were asked for, and none came. */
async function make(session: Session, { call }: Workspace, specId: string, wanted: Edit): Promise<Applied | undefined> {
  const { code, base, message: cause } = wanted;
  async function look(): Promise<{ revision: number; version?: number; item?: { content: string } }> {
    return code === undefined ? call("spec.getStatus", { specId }) : call("item.read", { specId, code });
  }
  const seen = await look();

  /** Changes to other items do not stand in the way, unless `--base` says that they do. */
  async function apply(words: string | undefined, baseRevision = base ?? seen.revision): Promise<Applied> {
    try {
      return await call("changeset.apply", { specId, baseRevision, changes: changesOf({ ...wanted, words }), cause });
    } catch (error) {
      const isStale = error instanceof CapabilityError && error.findings[0]?.code === "stale-revision";
      if (!isStale || base !== undefined) throw error;
      const now = await look();
      if (now.version === seen.version) return apply(words, now.revision);
      throw badInput(
        "stale-revision",
        `${code} was changed meanwhile, so your edit was not made.`,
        `\`brunch spec log ${specId} ${code}\` shows how.`,
      );
    }
  }

  if (!lacksWords(wanted)) return apply(wanted.words);
  if (!canAsk())
    throw badInput(
      "bad-usage",
      "There are no words, and no terminal on which to type them.",
      `Write: brunch spec edit ${specId} ${code ?? `--add ${wanted.add}`} "the words"`,
    );
  // An old base is refused before anything is typed.
  if (base !== undefined) await call("changeset.apply", { specId, baseRevision: base, changes: [] });
  return withTypedWords(session, { name: code ?? `new-${wanted.add}`, words: seen.item?.content ?? "" }, apply);
}
