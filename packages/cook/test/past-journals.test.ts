import path from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { pastJournals } from "../src/past-journals.js";

const journalOf = (id: number) => `.git/brunch/runs/20260101-000${100 + id}-abcd/journal.jsonl`;

test("the latest twenty journals are found from any folder of the repository", () => {
  const root = scratchFolder();
  const journals = Array.from({ length: 22 }, (_, id) => [journalOf(id), `${id}\n`]);
  writeFiles(root, { ".git/HEAD": "", "src/a": "", ...Object.fromEntries(journals) });
  expect([...pastJournals(path.join(root, "src"))]).toEqual(Array.from({ length: 20 }, (_, age) => [21 - age]));
});

test("a damaged line is null, a torn one is dropped, and what is no journal is passed over", () => {
  const root = scratchFolder();
  writeFiles(root, {
    ".git/HEAD": "",
    [journalOf(1)]: '{"a":1}\n{oops\n2\n{"to',
    [journalOf(2)]: "",
    [`${journalOf(3)}/x`]: "",
  });
  expect([...pastJournals(root)]).toEqual([[{ a: 1 }, null, 2]]);
});

test("a folder with no runs has no journals", () => {
  expect([...pastJournals(path.join(scratchFolder(), "absent"))]).toEqual([]);
});

test("with an agent named, another's runs are passed over", () => {
  const root = scratchFolder();
  const by = (label: string) => `${JSON.stringify({ agent: { label } })}\n`;
  writeFiles(root, {
    ".git/HEAD": "",
    [journalOf(1)]: by("mine"),
    [journalOf(2)]: by("stub"),
    [journalOf(3)]: "null\n",
  });
  expect([...pastJournals(root, "mine")]).toEqual([[{ agent: { label: "mine" } }]]);
});
