import { paragraphs } from "@brunchkit/documents/internal/wording";
import type { FileFinding } from "@brunchkit/project/internal";
import { code, plain, plural, someOf } from "@brunchkit/run-state/internal";
import { FAILING, isAmong, WEAKENING } from "./findings.js";
import type { Red, Verification } from "./verification.js";

type Verdict = Omit<Verification, "summary">;

const MAX_LISTED = 20;
const MAX_OUTPUT_LINES = 15;

/** A verdict as Markdown that reads well in a terminal too. Nothing from the repository can become markup. */
export function renderSummary(verdict: Verdict): string {
  const { ok, base, commit, findings, mutants } = verdict;
  const of = (severity: FileFinding["severity"]): string[] =>
    findings.filter((finding) => finding.severity === severity).map(renderFinding);
  const survivors = mutants.survived.map(({ file, line, change }) => `${code(`${file}:${line}`)} ${code(change)}`);
  return paragraphs(
    `## ${ok ? "✓ Verified" : "✗ Not verified"}: ${commit.slice(0, 8)} against ${base.slice(0, 8)}`,
    [
      `- **Do its tests fail without its code?** ${redAnswer(verdict.red)}`,
      `- **Do they bite?** ${biteAnswer(verdict)}`,
      `- **Was a test or a check weakened?** ${weakenedAnswer(verdict)}`,
      `- **Do the project's checks pass?** ${checksAnswer(verdict)}`,
    ].join("\n"),
    list("Errors", of("error")),
    list("Mutants that survive", survivors),
    list("Warnings", of("warning")),
  );
}

const NOT_TRIED = "Not tried, as the tests do not pass.";

const redAnswer = ({ status, failing }: Red): string =>
  ({
    fails: `Yes: ${plural(failing.length, "test fails", "tests fail")}.`,
    "does-not-load": "Yes, but only in that they do not load or finish.",
    passes: "No.",
    "no-code": "It changes no code.",
    "no-tests": "It adds or edits no test.",
    "not-run": NOT_TRIED,
  })[status];

function biteAnswer({ red, mutants: { tried, killed, by }, findings }: Verdict): string {
  if (red.status === "not-run") return NOT_TRIED;
  if (tried === 0)
    return findings.some(({ code }) => code === "not-mutated" || code === "not-loaded")
      ? "Not known."
      : "Nothing to mutate.";
  const answer = findings.some(({ code }) => code === "weak-tests") ? "No" : "Yes";
  return `${answer}: ${by === "suite" ? "the suite kills" : "the changed tests kill"} ${killed} of ${plural(tried, "mutant")}.`;
}

function weakenedAnswer({ findings, red }: Verdict): string {
  const found = findings.filter((finding) => isAmong([...WEAKENING, "not-compared"], finding));
  if (found.some(({ severity }) => severity === "error")) return "Yes.";
  if (found.length > 0) return "Perhaps: see the warnings.";
  return red.status === "not-run" ? NOT_TRIED : "No.";
}

function checksAnswer({ checks, findings }: Verdict): string {
  if (!checks || findings.some((finding) => finding.severity === "error" && isAmong(FAILING, finding))) return "No.";
  const gates = checks.gates.map(({ name, status }) => code(name) + (status === "passed" ? "" : ` (${status})`));
  const excused = checks.oldFailures > 0 ? ` but for ${plural(checks.oldFailures, "old failure")}` : "";
  return `Yes${excused}: ${someOf([plural(checks.passed, "test"), ...gates], 8)}.`;
}

function renderFinding({ file, line, message, hint }: FileFinding): string {
  const [first = "", ...rest] = message.trim().split("\n");
  const place = file === undefined ? "" : `${code(line === undefined ? file : `${file}:${line}`)} `;
  const head = `${place}${plain([first, hint].filter(Boolean).join(" "))}`;
  const output = rest.filter((text) => text.trim() !== "").map((text) => text.replace(/\p{Cc}/gu, " ").slice(0, 200));
  const shown = output.length > MAX_OUTPUT_LINES ? [...output.slice(0, MAX_OUTPUT_LINES), "…"] : output;
  // An indented block has no fence that its text could close.
  return paragraphs(head, shown.map((text) => `      ${text}`).join("\n"));
}

function list(title: string, items: readonly string[]): string | undefined {
  if (items.length === 0) return undefined;
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more, which --json lists`] : [];
  return `### ${title}\n\n${[...items.slice(0, MAX_LISTED), ...more].map((item) => `- ${item}`).join("\n")}`;
}
