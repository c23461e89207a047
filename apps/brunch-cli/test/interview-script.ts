const says = (result: object) => [{ result }];
const add = (ref: string, kind: string, content: string, more = {}) => ({ op: "add", ref, kind, content, ...more });
const verifies = (from: string, to: string) => ({ op: "link", from, relation: "verifies", to });
const saw = (turn: number, kind: string, content: string, quote: string) =>
  says({ items: [{ ref: "it", kind, content, turn, quote, support: "strong" }], relations: [] });

/** A criterion for a requirement, with an example each way. */
const checked = (requirement: string, content: string) => [
  add(`${requirement}-check`, "criterion", content, { checkability: "automated" }),
  add(`${requirement}-yes`, "example", "A link that is 13 days old opens the join page.", { polarity: "positive" }),
  add(`${requirement}-no`, "example", "A link that is 15 days old lets someone join.", { polarity: "negative" }),
  verifies(`${requirement}-check`, requirement),
  verifies(`${requirement}-yes`, `${requirement}-check`),
  verifies(`${requirement}-no`, `${requirement}-check`),
];

const candidate = (name: string) => ({
  name,
  summary: `${name} invitations, sent by an owner to one address.`,
  tradeoffs: "Quick to build, but an owner cannot take an invitation back.",
  changes: [add("r", "requirement", `${name} invitations expire.`), ...checked("r", "An old link is refused.")],
});

export const BRIEF = "Team owners invite people by email.";

const QUESTION = says({
  findings: [
    { text: "The project has no mail library yet.", file: "package.json" },
    { text: "Most products let an invitation last one or two weeks.", url: "https://example.com/invites" },
  ],
  question: {
    text: "How long should an invitation last?",
    why: "An old link in a forwarded email is a way into the team.",
    options: [{ label: "One day", detail: "Safest, but a weekend is enough to miss it." }, { label: "One week" }],
    recommended: 2,
  },
});

/** The agents' part in a whole interview, by turn. Any other turn has the question. */
export const WHOLE = {
  "*": {
    interviewer: QUESTION,
    observer: says({ items: [], relations: [] }),
    proposer: says({ candidates: [candidate("Plain"), candidate("Signed")] }),
    critic: says({ verdict: "Sound, with one gap.", issues: ["Nothing limits how many invitations are sent."] }),
  },
  "turn-2": { observer: saw(2, "goal", "Owners can grow their own teams.", "invite people") },
  "turn-5": { interviewer: says({ summary: "Owners invite people by email, and an invitation expires." }) },
  "turn-8": { observer: saw(8, "requirement", "Reminders are sent.", "send reminders") },
  "turn-9": { interviewer: says({ summary: "An invitation lasts a week, with reminders." }) },
  "turn-11": {
    interviewer: says({
      review: {
        text: "These are the requirements.",
        changes: [{ op: "remove", code: "R1" }, add("r", "requirement", "An invitation expires after a day.")],
      },
    }),
  },
  "turn-13": {
    interviewer: says({
      review: {
        text: "The reminder stays, and carries the expiry.",
        changes: [{ op: "edit", code: "R1", content: "An invitation expires after two weeks, with a reminder." }],
      },
    }),
  },
  "turn-15": {
    interviewer: says({
      review: { text: "These are the criteria.", changes: checked("R1", "An old link is refused.") },
    }),
  },
};

/** The same for side chats about `PRD`. */
export const SIDE = {
  "*": {
    companion: says({ text: "It keeps old links from\u001b[2J working." }),
    reconciler: [{ say: "Nothing to say." }],
  },
  "turn-4": {
    companion: says({
      text: "Here is the change.",
      changes: [{ op: "edit", code: "R1", content: "Links last a month." }],
    }),
  },
};

export const PRD = `# Invitations

## Requirements

### Links last a week.

#### Acceptance criteria

- A link that is eight days old is refused.
`;
