import { describe, expect, it } from "vitest";
import { type Edge, type Item, workOf } from "../src/index.js";
import type { Task } from "../src/spec.js";

const item = (code: string, more: Partial<Item> = {}): Item => ({
  code,
  kind: code.startsWith("R") ? "requirement" : "criterion",
  content: code,
  source: { file: "spec.md", line: 1 },
  ...more,
});
const task = (id: string, done: boolean, requirements: string[], more: Partial<Task> = {}): Task => ({
  id,
  title: id,
  depends_on: [],
  done,
  requirements,
  ...more,
});
const work = (items: Item[], tasks: Task[] = [], edges: Edge[] = []) =>
  workOf({ format: "brunch", title: "", items, edges, tasks, skipped: [], inferred: [] });
const toBuild = (...spec: Parameters<typeof work>) => work(...spec).requirements.map(({ code }) => code);
const both = [item("R1"), item("R2")];

describe("the work of a spec", () => {
  it("leaves out what is removed, shelved or done, and says which", () => {
    const items = [item("R1", { change: "removed" }), item("R2", { shelved: "deferred" }), item("R3", { done: true })];
    const { requirements, left } = work([...items, item("R4", { change: "modified" }), item("AC1")]);
    expect(requirements.map(({ code }) => code)).toEqual(["R4"]);
    expect(left.map(({ reason }) => reason)).toEqual([
      "the spec removes it",
      "the spec marks it as deferred",
      "the spec marks it as done",
    ]);
  });

  it("leaves out a requirement all of whose citing tasks are done, and names them", () => {
    const { left } = work(both, [task("1", true, ["R1", "R2"]), task("2", false, ["R2"])]);
    expect(left).toEqual([{ item: both[0], reason: "every task that cites it is done (1)" }]);
  });

  it("keeps a requirement that no task cites, even when every task is done", () => {
    expect(toBuild(both, [task("1", true, ["R1"]), task("2", true, [])])).toEqual(["R2"]);
  });

  it("keeps a requirement with an open optional task, or an open subtask of a ticked one", () => {
    const tasks = [task("1", true, ["R1", "R2"]), task("2", false, ["R1"], { optional: true })];
    expect(toBuild(both, tasks)).toEqual(["R1"]);
    expect(toBuild(both, [task("1", true, ["R1"]), task("1.1", false, [], { parent: "1" })])).toEqual(["R1", "R2"]);
  });

  it("keeps a requirement until the done tasks cite all of its criteria", () => {
    const items = [item("R1"), item("AC1"), item("AC2")];
    const edges = ["AC1", "AC2"].map((from): Edge => ({ from, to: "R1", relation: "verifies" }));
    const first = task("1", true, ["R1"], { criteria: ["AC1"] });
    expect(toBuild(items, [first], edges)).toEqual(["R1"]);
    expect(toBuild(items, [first, task("2", true, ["R1"], { criteria: ["AC2"] })], edges)).toEqual([]);
  });

  it("does not trust a passing mention in a list whose open tasks cite nothing", () => {
    expect(toBuild(both, [task("1", true, ["R1"]), task("2", false, []), task("3", false, [])])).toEqual(["R1", "R2"]);
  });

  it("is not held back by one open checkpoint in a list that cites throughout", () => {
    expect(toBuild(both, [task("1", true, ["R1"]), task("2", false, ["R2"]), task("3", false, [])])).toEqual(["R2"]);
  });

  it("ends on tasks that are each other's parents", () => {
    expect(
      toBuild(both, [task("a", false, ["R1"], { parent: "b" }), task("b", true, ["R2"], { parent: "a" })]),
    ).toHaveLength(2);
  });
});
