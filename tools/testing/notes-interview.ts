// The words and answers of one small interview, for the spec store's tests and its version 1 file.
import type { Change } from "@brunchkit/intent-graph";

export const IDEA = "I want to search my notes. No cloud, ever. Maybe tags one day?";

const said = { turn: 2, support: "strong" };

/** What the observer makes of the idea: G1 and CON1. */
export const OBSERVED = {
  items: [
    { ref: "a", kind: "goal", content: "Find a note again.", quote: "search my notes", ...said },
    { ref: "b", kind: "constraint", content: "Nothing leaves the machine.", quote: "No cloud, ever", ...said },
    { ref: "c", kind: "requirement", content: "Notes have tags.", quote: "Maybe tags", ...said, support: "weak" },
  ],
  relations: [{ from: "b", relation: "constrains", to: "a", basis: "inferred", quote: "No cloud", ...said }],
};

export const QUESTION = {
  question: {
    text: "Does case matter?",
    why: "It decides what a search finds.",
    options: [{ label: "Case is ignored", detail: "Tea finds tea" }, { label: "Case matters" }],
    recommended: 1,
  },
};

export const requirement = (content = "A word finds the notes that hold it."): Change[] => [
  { op: "add", ref: "r", kind: "requirement", content },
];

/** A criterion with an example either side of it. */
export const checksOf = (code: string): Change[] => [
  { op: "add", ref: "c", kind: "criterion", content: "Only matching notes are listed.", checkability: "automated" },
  { op: "add", ref: "yes", kind: "example", content: '"tea" lists "Buy tea".', polarity: "positive" },
  { op: "add", ref: "no", kind: "example", content: '"tea" does not list "Buy milk".', polarity: "negative" },
  { op: "link", from: "c", relation: "verifies", to: code },
  { op: "link", from: "yes", relation: "verifies", to: "c" },
  { op: "link", from: "no", relation: "verifies", to: "c" },
];

export const review = (changes: readonly Change[]): { review: { text: string; changes: readonly Change[] } } => ({
  review: { text: "Is this all?", changes },
});

export const CANDIDATES = {
  candidates: ["Plain", "Fuzzy"].map((name) => ({
    name,
    summary: `${name} search.`,
    tradeoffs: name === "Plain" ? "Simple, and misses typos." : "Forgiving, and slower.",
    changes: [...requirement(`${name} search finds notes.`), ...checksOf("r")],
  })),
};

export const CRITIQUES = [
  { verdict: "Choose it for few notes.", issues: ["R1 says nothing of an empty search."] },
  { verdict: "Choose it if you mistype.", issues: [] },
];
