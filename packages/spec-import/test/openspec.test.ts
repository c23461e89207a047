import { describe, expect, it } from "vitest";
import { contents, edges, findings, ids, ofKind, read, toBuild } from "./specs.js";

const requirement = (name: string) =>
  `### Requirement: ${name}\nIt SHALL ${name}.\n\n#### Scenario: Usual\n- **WHEN** asked\n- **THEN** it does\n\n`;

describe("an OpenSpec spec", () => {
  it("is one spec across the files of a change", () => {
    const spec = read({
      "specs/b/spec.md": `## MODIFIED Requirements\n${requirement("ring")}`,
      "specs/a/spec.md": `## ADDED Requirements\n${requirement("snooze")}`,
      "proposal.md": "# Change: Alarms\n## Why\nPeople oversleep.\n## What Changes\n- Snoozing\n",
      "design.md": "## Goals / Non-Goals\n**Goals:**\n- Be loud\n\n**Non-Goals:**\n- Radio\n",
      "tasks.md": "## 1. Work\n- [ ] 1.1 Start\n",
    });
    expect([spec.format, spec.title, spec.tasks.length]).toEqual(["openspec", "Alarms", 1]);
    expect(ofKind(spec, "requirement").map(({ content, change }) => [content, change])).toEqual([
      ["snooze\nIt SHALL snooze.", "added"],
      ["ring\nIt SHALL ring.", "modified"],
    ]);
    expect(contents(spec, "criterion")[0]).toBe("Usual\n- **WHEN** asked\n- **THEN** it does");
    expect(contents(spec, "goal")).toEqual(["People oversleep.", "Be loud"]);
    expect(contents(spec, "constraint")).toEqual(["Out of scope, do not build: Radio"]);
  });

  it("keeps a removed requirement and its scenarios out of the work, past a stray heading", () => {
    const text = `## REMOVED Requirements\n${requirement("beep")}## Also\n${requirement("buzz")}## ADDED Requirements\n${requirement("ring")}`;
    const spec = read({ "spec.md": text });
    expect(toBuild(spec)).toEqual(["R3"]);
    expect(ofKind(spec, "criterion").map(({ change }) => change)).toEqual(["removed", "removed", "added"]);
    expect(spec.inferred[0]).toMatch(/"Also".*removed/);
  });

  it("gives a scenario at the wrong level, or in bold, to the requirement above it", () => {
    const spec = read({
      "spec.md":
        "## Requirements\n### Requirement: A\nText.\n\n**Scenario: One**\n- WHEN a\n### Aside\nWords.\n### Scenario: Two\n- WHEN b\n",
    });
    expect([ids(spec, "criterion"), edges(spec)]).toEqual([
      ["One", "Two"],
      ["AC1 verifies R1", "AC2 verifies R1"],
    ]);
  });

  it("makes no work of a rename, a listed removal, a fenced example or future scope", () => {
    const spec = read({
      "spec.md":
        `## ADDED Requirements\n${requirement("ring")}\`\`\`\n${requirement("fenced")}\`\`\`\n` +
        "## RENAMED Requirements\n- FROM: `### Requirement: Old`\n- TO: `### Requirement: New`\n" +
        `## Future Work\n${requirement("sing")}## REMOVED Requirements\n- \`### Requirement: Beep\`\n`,
    });
    expect([ids(spec, "requirement"), toBuild(spec)]).toEqual([["ring", "Beep"], ["R1"]]);
    expect(contents(spec, "context")[0]).toMatch(/^Renamed requirements:\n- FROM/);
  });

  it("says to name the folder when a proposal comes alone", () => {
    expect(findings({ "proposal.md": "## Why\nBecause.\n" })[0]).toMatchObject({ code: "no-delta-specs" });
  });
});
