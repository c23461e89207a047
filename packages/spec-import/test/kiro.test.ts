import { describe, expect, it } from "vitest";
import { contents, edges, findings, ids, kiro, ofKind, read, toBuild } from "./specs.js";

const withTasks = (tasks: string) => read({ "requirements.md": kiro, "tasks.md": tasks });

describe("a Kiro spec", () => {
  it("has a requirement for each heading, verified by the numbered items under it", () => {
    const spec = read({ "lending/requirements.md": kiro });
    expect([spec.format, spec.title]).toEqual(["kiro", "lending"]);
    expect(contents(spec, "requirement")[0]).toBe("Lending\n**User Story:** As a member, I want to borrow a book.");
    expect(ofKind(spec, "criterion")[0]).toEqual({
      code: "AC1",
      kind: "criterion",
      content: "WHEN a book is free THEN the desk SHALL lend it, and this line wraps",
      source: { file: "lending/requirements.md", line: 15, id: "1.1" },
    });
    expect(edges(spec)).toEqual(["AC1 verifies R1", "AC2 verifies R1", "AC3 verifies R2"]);
    expect(contents(spec, "term")).toEqual(["**Shelf**: a row of books"]);
  });

  it.each([
    ["要件１：貸出", "受け入れ基準"],
    ["需求 1：借书", "验收标准"],
    ["요구사항 1", "인수 조건"],
    ["Requisito 1 — Préstamo", "Criterios de aceptación"],
    ["Требование 1", "Критерии приёмки"],
    ["Απαίτηση 1: Δανεισμός", "Κριτήρια αποδοχής"],
    ["आवश्यकता 1", "स्वीकृति मानदंड"],
    ["1. Lending", "Acceptance Criteria"],
  ])("is read under the heading %s", (requirement, criteria) => {
    const spec = read({
      "requirements.md": `# Doc\n## Requirements\n### ${requirement}\nText.\n#### ${criteria}\n1. A\n2. B\n`,
    });
    expect([ids(spec, "requirement"), ids(spec, "criterion")]).toEqual([["1"], ["1.1", "1.2"]]);
  });

  it.each([
    ["all numbered 1", "#### Acceptance Criteria\n1. A\n1. B"],
    ["dotted", "#### Acceptance Criteria\n\n1.1 A\n1.2. B"],
    ["under a bold label", "**Acceptance Criteria:**\n1. A\n2. B"],
    ["under no label", "\n1. A\n2. B"],
    ["under a heading of the requirement's own level", "### Acceptance Criteria\n1. A\n2. B"],
  ])("has its criteria when they are %s", (_, criteria) => {
    const spec = read({ "requirements.md": `# Doc\n### Requirement 1\nText.\n${criteria}\n` });
    expect([contents(spec, "criterion"), ids(spec, "criterion")]).toEqual([
      ["A", "B"],
      ["1.1", "1.2"],
    ]);
    expect(edges(spec)).toHaveLength(2);
  });

  it("takes a citation as the criteria and their requirement, and never as a dependency", () => {
    const { tasks } = withTasks(
      ["1.2", "1.1-2.1", "2", "1.x", "Groundwork for all 2 requirements", "Needed by 2.1"]
        .map((cited, index) => `- [ ] ${index + 1}. Work\n  - _Requirements: ${cited}_\n`)
        .join(""),
    );
    expect(tasks.map((task) => [...task.requirements, ...(task.criteria ?? []), ...task.depends_on].join(" "))).toEqual(
      ["R1 AC2", "R1 R2 AC1 AC2 AC3", "R2", "R1", "", "R2 AC3"],
    );
  });

  it("reads a citation under a label in any language, and a dependency only where one is stated", () => {
    const { tasks } = withTasks(
      "- [ ] 1.1 A\n  - _Απαιτήσεις: 1.1_\n- [ ] 1.2 B\n  - _要件: 2.1_\n  - _Depends: 1.1_\n",
    );
    expect(tasks).toMatchObject([
      { requirements: ["R1"], depends_on: [] },
      { requirements: ["R2"], depends_on: ["1.1"] },
    ]);
  });

  it("has a task for every checkbox, with its parent whether it is nested or beside it", () => {
    const { tasks } = withTasks(
      "- [x] 1. A\n  - [X] 1.1 B\n- [ ]* 1.10 C\n- [~] 2. D\n- [-] 2.1 E\n\n```\n- [ ] 9. No\n```\n",
    );
    expect(tasks.map(({ id, parent, done, optional }) => [id, parent, done, optional])).toEqual([
      ["1", undefined, true, undefined],
      ["1.1", "1", true, undefined],
      ["1.10", "1", false, true],
      ["2", undefined, false, undefined],
      ["2.1", "2", false, undefined],
    ]);
  });

  it("is finished only where done tasks cover every criterion", () => {
    expect(toBuild(withTasks("- [x] 1. A\n  - _Requirements: 1.1, 2.1_\n"))).toEqual(["R1"]);
  });

  it("warns of a citation of nothing, which finishes nothing", () => {
    const tasks = "- [x] 1. A\n  - _Requirements: 2.7_\n";
    expect(toBuild(withTasks(tasks))).toEqual(["R1", "R2"]);
    expect(findings({ "requirements.md": kiro, "tasks.md": tasks })[0]).toMatchObject({
      code: "unknown-citation",
      line: 1,
    });
  });

  it("keeps task ids unique", () => {
    expect(withTasks("- [ ] 1. A\n- [ ] 1. B\n- [ ] 1. C\n- [ ] D\n").tasks.map(({ id }) => id)).toEqual([
      "1",
      "1#2",
      "1#3",
      "task-4",
    ]);
  });

  it("takes the decisions of its design, and no requirement from it", () => {
    const design = "# Design\n## Decisions\n- Use SQLite\n## Requirements\n- FR-9: restated\n";
    const spec = read({ "requirements.md": kiro, "design.md": design });
    expect([contents(spec, "decision"), ids(spec, "requirement")]).toEqual([["Use SQLite"], ["1", "2"]]);
  });

  it("builds the expected behaviour of a bugfix, and not the defect", () => {
    const files = {
      "bugfix.md":
        "# Fix\n### Current Behavior (Defect)\n\n1.1 It hangs\n\n### Expected Behavior (Correct)\n\n2.1 It SHALL end\n2.2 It SHALL say so\n\n" +
        "### Unchanged Behavior (Regression Prevention)\n\n3.1 It SHALL CONTINUE TO start\n",
      "tasks.md": "- [ ] 1. Fix\n  - _Requirements: 1.1, 2.2, 3.1_\n",
    };
    const spec = read(files);
    expect([ids(spec, "requirement"), ids(spec, "constraint"), spec.tasks[0]?.requirements]).toEqual([
      ["2.1", "2.2"],
      ["3.1"],
      ["R2"],
    ]);
    expect(findings(files)).toEqual([]);
  });
});
