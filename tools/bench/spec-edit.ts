import { closeSync, fsyncSync, openSync, writeFileSync, writeSync } from "node:fs";
import path from "node:path";
import { openWorkspace } from "@brunchkit/capabilities/workspace";
import { CODE_PREFIXES, type Edge, type Item, type Spec } from "@brunchkit/intent-graph";
import { openSpecStore } from "@brunchkit/interview";
import { inRepository, median, seconds } from "./bench-repository.js";
import type { Row } from "./row.js";

const REQUIREMENTS = 2000;
const EDITS = 200;
const TARGET_MS = 50;

/** 10,000 items: each requirement has two criteria with an example each, and rests on another. */
function largeSpec(withTasks: boolean): Spec {
  const items: Item[] = [];
  const edges: Edge[] = [];
  function add(kind: Item["kind"], number: number): string {
    const code = `${CODE_PREFIXES[kind]}${number}`;
    const content = `${code} says what happens when a rider returns a bike to a dock that is full, and what it costs.`;
    items.push({ code, kind, content, source: { file: "spec.md", line: items.length + 1 } });
    return code;
  }
  const tasks = Array.from({ length: REQUIREMENTS }, (_, index) => {
    const number = index + 1;
    const requirement = add("requirement", number);
    if (number > 1) edges.push({ from: requirement, relation: "depends_on", to: `R${number >> 1}` });
    const criteria = [2 * number - 1, 2 * number].map((each) => {
      const criterion = add("criterion", each);
      edges.push({ from: criterion, relation: "verifies", to: requirement });
      edges.push({ from: add("example", each), relation: "verifies", to: criterion });
      return criterion;
    });
    const title = `Build ${requirement} in src/docks/return.ts`;
    return { id: `T${number}`, title, depends_on: [], done: true, requirements: [requirement], criteria };
  });
  return { format: "brunch", title: "Bikes", items, edges, tasks: withTasks ? tasks : [], skipped: [], inferred: [] };
}

const SETTINGS = [
  { name: "10,000 items", withTasks: false, open: 0 },
  { name: "10,000 items and 500 or more open needs", withTasks: false, open: 250 },
  { name: "10,000 items, those needs and 2,000 ticked tasks", withTasks: true, open: 250 },
];

/** `changeset.apply` on disk, up to its answer with the needs that it raised, against the one flush that it cannot avoid. */
export async function specEditRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const setting of SETTINGS)
    rows.push(await inRepository({ "README.md": "" }, (dir, env) => measure(dir, env, setting)));
  return rows;
}

async function measure(
  dir: string,
  env: Record<string, string>,
  { name, withTasks, open }: (typeof SETTINGS)[number],
): Promise<Row> {
  const reword = (number: number) => ({ op: "edit", code: `R${number}`, content: `New words ${number}.` }) as const;
  const store = openSpecStore(dir, { BRUNCH_HOME: dir });
  const signature = { author: "bench", cause: "set-up" };
  const specId = store.addSpec(largeSpec(withTasks), signature);
  const changes = Array.from({ length: open }, (_, index) => reword(REQUIREMENTS - index));
  let { revision } = store.applyChangeset({ specId, baseRevision: 1, changes, ...signature });
  const workspace = await openWorkspace({ dir, env, reconcile: false });
  const edits: number[] = [];
  const flushes: number[] = [];
  writeFileSync(path.join(dir, "flushed"), "");
  const file = openSync(path.join(dir, "flushed"), "a");
  try {
    // Opening the store is no part of an edit.
    await workspace.call("changeset.apply", { specId, baseRevision: revision, changes: [] });
    for (let round = 0; round < EDITS; round += 1) {
      const began = performance.now();
      const input = { specId, baseRevision: revision, changes: [reword(1 + round * 4)] };
      const { needs, ...applied } = await workspace.call("changeset.apply", input);
      // With an agent at hand, the workspace goes on to ask this before it answers.
      store.hasUnclassifiedNeeds(specId);
      edits.push(performance.now() - began);
      if (needs.length < 2) throw new Error("An edit had no impact.");
      revision = applied.revision;
      if (open === 0)
        for (const { needId } of needs) store.resolveNeed({ specId, needId, action: "confirm", author: "" });
      flushes.push(1000 * (await seconds(() => (writeSync(file, Buffer.alloc(4096)), fsyncSync(file)))));
    }
  } finally {
    closeSync(file);
    await workspace.close();
    store.close();
  }
  const figures = (times: number[]): string =>
    `median ${median(times).toFixed(1)} ms, worst ${Math.max(...times).toFixed(1)} ms`;
  return {
    measure: `an edit with its impact, among ${name}`,
    figure: `${figures(edits)} of ${EDITS}`,
    baseline: `write and fsync: ${figures(flushes)}`,
    target: `< ${TARGET_MS} ms, the worst too`,
    met: Math.max(...edits) < TARGET_MS,
  };
}
