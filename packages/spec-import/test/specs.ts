import { checkEdges, type Spec, workOf } from "@brunchkit/intent-graph";
import type { ItemKind } from "@brunchkit/intent-graph/internal";
import { expect } from "vitest";
import { formatSpec, importSpec } from "../src/index.js";

type Files = Record<string, string | Uint8Array>;

export const filesOf = (files: Files) => Object.entries(files).map(([path, content]) => ({ path, content }));

/** Imports files that must be readable. Every spec of every test must also obey the policy and survive Brunch's own file. */
export function read(files: Files): Spec {
  const result = importSpec(filesOf(files));
  if (!result.ok) throw new Error(JSON.stringify(result.findings));
  const { spec } = result;
  expect(checkEdges(spec.items, spec.edges)).toEqual([]);
  const again = importSpec([{ path: "spec.yaml", content: formatSpec(spec) }]);
  expect(again.ok ? again.spec : again).toStrictEqual({ ...spec, format: "brunch" });
  return spec;
}

export const findings = (files: Files) => importSpec(filesOf(files)).findings;

export function refusal(files: Files) {
  const result = importSpec(filesOf(files));
  expect(result.ok).toBe(false);
  return result.findings;
}

export const ofKind = ({ items }: Spec, kind: ItemKind) => items.filter((item) => item.kind === kind);
export const contents = (spec: Spec, kind: ItemKind) => ofKind(spec, kind).map(({ content }) => content);
export const ids = (spec: Spec, kind: ItemKind) => ofKind(spec, kind).map(({ source }) => source.id);
export const edges = (spec: Spec) => spec.edges.map(({ from, relation, to }) => `${from} ${relation} ${to}`);
export const toBuild = (spec: Spec) => workOf(spec).requirements.map(({ code }) => code);

export const kiro = `# Requirements Document

## Glossary

- **Shelf**: a row of books

## Requirements

### Requirement 1: Lending

**User Story:** As a member, I want to borrow a book.

#### Acceptance Criteria

1. WHEN a book is free THEN the desk SHALL lend it, and this line
   wraps
2. IF a book is out THEN the desk SHALL refuse

### Requirement 2

**User Story:** As a member, I want to return a book.

#### Acceptance Criteria

1. WHEN a book comes back THEN the desk SHALL shelve it
`;
