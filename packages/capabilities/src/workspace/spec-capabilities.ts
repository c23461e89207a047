import path from "node:path";
import { reviewSpec } from "@brunchkit/interview";
import { formatSpec, formatSpecMarkdown } from "@brunchkit/spec-import";
import * as S from "effect/Schema";
import { extractAt } from "../specs/extract-spec.js";
import { readSpecSource } from "../specs/read-spec.js";
import { capability } from "./capability.js";
import { author, code, place, specId, text } from "./fields.js";
import { briefOf, importCause, importedFrom, unfinishedInterviews } from "./interviews.js";
import { type SpecStatus, statusesOf } from "./spec-status.js";

export const SPEC_CAPABILITIES = {
  "spec.create": capability({
    description: "Makes an empty spec. `brief` is kept as the first answer of its interview. No agent is called.",
    input: S.Struct({
      title: S.optional(S.String),
      brief: S.optional(text("What is wanted, in the person's own words.")),
    }),
    run: ({ title, brief }, { store }) => ({
      specId: brief === undefined ? store("made").createSpec(title) : store("made").remember(brief, title),
    }),
  }),

  "spec.import": capability({
    description:
      "Stores the spec in a file or a folder: Spec Kit, Kiro, OpenSpec, Task Master, a PRD, or Brunch's own file. An agent reads prose.",
    input: S.Struct({ path: place("The file or folder."), author }),
    async run(input, { root, options, store, desk, signal }) {
      const found = path.resolve(options.dir ?? ".", input.path);
      const source = readSpecSource(found);
      // A store that is refused is refused before anything is spent.
      store();
      const { spec, findings } =
        source.spec.format === "prose" ? await extractAt(await desk(), source, { ...options, signal }) : source;
      const signature = {
        author: input.author ?? options.author ?? "person",
        cause: importCause(root, found),
      };
      return { specId: store("made").addSpec(spec, signature), findings };
    },
  }),

  "spec.list": capability({
    description: "Lists the stored specs, each as draft, ready, cooking, blocked or done.",
    input: S.Struct({}),
    reads: true,
    run: async (_, context) => ({ specs: await statusesOf(context, () => context.store().listSpecs()) }),
  }),

  "spec.listUnfinished": capability({
    description:
      "Lists the specs whose interviews can be taken up, the one last spoken in first. With `path`, those that were imported from it, the latest first, whether or not their interviews have begun.",
    input: S.Struct({ path: S.optional(place("A file or a folder that was imported.")) }),
    reads: true,
    run: ({ path: source }, { root, options, store }) => ({
      specIds: store().read(() =>
        source === undefined
          ? unfinishedInterviews(store())
          : importedFrom(store(), root, path.resolve(options.dir ?? ".", source)),
      ),
    }),
  }),

  "spec.getStatus": capability({
    description:
      "Says how a spec stands: its interview's phase, its open needs, its latest run, and the slices that edits have made stale.",
    input: S.Struct({ specId }),
    reads: true,
    async run(input, context): Promise<SpecStatus> {
      const [status] = await statusesOf(context, () => [context.store().describeSpec(input.specId)]);
      return status as SpecStatus;
    },
  }),

  "spec.read": capability({
    description:
      "Gives a spec whole: its items, edges and tasks, its revision, its open needs (upstream first) and its open proposals. One with no items has its `brief`.",
    input: S.Struct({ specId }),
    reads: true,
    run: ({ specId: id }, { store }) =>
      store().read(() => {
        const spec = store().readSpec(id);
        return {
          ...spec,
          findings: [],
          needs: store().openNeeds(id),
          proposals: store().openProposals(id),
          ...(spec.items.length === 0 && { brief: briefOf(store(), id) }),
        };
      }),
  }),

  "spec.export": capability({
    description: "Gives a spec as Markdown for people, or as Brunch's own YAML file, which imports back whole.",
    input: S.Struct({ specId, format: S.optional(S.Literal("markdown", "yaml")) }),
    reads: true,
    run: ({ specId: id, format = "markdown" }, { store }) => ({
      format,
      text: (format === "yaml" ? formatSpec : formatSpecMarkdown)(store().readSpec(id)),
    }),
  }),

  "spec.review": capability({
    description:
      "Finds gaps, contradictions and criteria that cannot be checked. With `model: false`, only those that the structure shows.",
    input: S.Struct({ specId, model: S.optional(S.Boolean) }),
    async run({ specId: id, model = true }, { store, agents, signal }) {
      const spec = store().readSpec(id);
      return { revision: spec.revision, findings: await reviewSpec(spec, model ? agents(signal) : undefined) };
    },
  }),

  "item.read": capability({
    description: "Gives an item with its neighbours, its history, and what an edit to it would put in doubt.",
    input: S.Struct({ specId, code }),
    reads: true,
    run: ({ specId: id, code: name }, { store }) =>
      store().read(() => ({ ...store().readItem(id, name), history: store().readLedger(id, name) })),
  }),
};
