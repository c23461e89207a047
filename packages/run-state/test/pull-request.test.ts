import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { epicOf, planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { pullRequestOf } from "../src/report/pull-request.js";
import { auditOf, plannedRun, redact, REPO, requestRun, RUN_ID, toldRun } from "./told-run.js";

const pullRequest = ({ state }: ReturnType<typeof toldRun>) => pullRequestOf(state, redact);

/** A run in which every text that a user, an agent or a program can give is this one. */
function runSaying(text: string) {
  const spec = {
    title: text,
    requirements: [{ id: "R1", content: text }],
    criteria: [{ id: "AC1", content: text, verifies: ["R1"] }],
  };
  const work = {
    message: `${text}\n\n${text}\n\nBREAKING CHANGE: ${text}`,
    remarks: [text],
    cause: text,
    noTest: text,
    amendments: [{ path: text, reason: text }],
  };
  const evidence = {
    red: { strength: "test", by: "agent", failures: [text] },
    review: (["concern", "nit"] as const).map((severity) => ({ severity, title: text, file: text, detail: text })),
    audit: auditOf([text], { dependencies: [{ manifest: text, name: text, to: text }] }),
    suite: { before: 1, after: 1, gone: [text], added: [text] },
    covers: [{ criterion: "AC1", file: text, name: text }],
    gates: [{ name: text, status: "passed" }],
    triage: { depth: "full", reasons: [text] },
  } as const;
  const run = toldRun(planOf([sliceOf("a", { derived_from: ["R1"] }), sliceOf("b", { definition: text })], { spec }))
    .land("a", work, evidence)
    .answer("b", { question: text, text })
    .land("b")
    .complete()
    .revise("revision-1", `Also\n${text}`)
    .answer("revision-1", { question: text, text })
    .land("revision-1", work, evidence)
    .halt("run", { reason: "stalled", summary: text })
    .stop(text);
  run.record({ type: "baseline", passed: 1, oldFailures: [text] });
  run.record({ type: "warning", message: text });
  return run;
}

const PIECES = [
  ["<img src=x>", "</details>", "<!--", "[a](https://x.example)", "![a](b)", "[a]: https://x.example", "www.x.example"],
  ["@ada", "#12", "!12", "GH-12", "&#64;ada", "closes #12", "Fixes: o/r#12", "fixes https://x.example/issues/1"],
  ["/merge", "# H", "---", "===", "- ", "1. ", "> ", "|", "`", "``", "```", "~~~", "\\", "*", "a"],
  [" ", "    ", "\t", "\n", "\n\n", "\r", "\u001b[2J", "\u202e"],
].flat();
const markdown = new MarkdownIt({ html: true, linkify: true });
const outline = (html: string) => html.match(/<\/?(?:details|h\d|table)>/g)?.join("");

test("whatever was said stays text: it makes no tag, link, heading, mention, reference or command", () => {
  const calm = markdown.render(pullRequest(runSaying("calm")).body);
  const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 7 }).map((pieces) => pieces.join(""));
  const own = /<details>\n<summary>What was asked for<\/summary>([^]*?)<\/details>/;
  fc.assert(
    fc.property(texts, (text) => {
      const { title, body } = pullRequest(runSaying(`${text} x`));
      const html = markdown.render(body).replace(own, "$1");
      const outsideCode = html.replace(/<code[^>]*>[^]*?<\/code>/g, " ");

      expect(html).not.toMatch(/<(?!\/?(?:p|h[23]|ul|ol|li|br|pre|code|strong|blockquote|t[a-z]+|details|summary)\b)/);
      expect(outline(html)).toBe(outline(calm));
      expect(outsideCode).not.toMatch(/@ada|[#!]12|GH-12|\bwww\.|https:|^(?:<p>)?\/merge/m);
      expect(`${title}\n${body}`).not.toMatch(/\b(?:closes|fixes):? (?:[\w/]*#12|https)|[^\P{Cc}\n\t]|\u202e/iu);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a secret is in neither the pull request nor the report, wherever it was said", () => {
  const run = runSaying(`${"word ".repeat(23)}tok_en_12345`);

  expect(JSON.stringify([pullRequest(run), run.report()])).not.toMatch(/tok\\*_/);
});

test.each([
  [`See ${REPO}/src/a.ts:3.`, "See src/a.ts:3."],
  [`at file://${REPO}/src/a.ts`, "at src/a.ts"],
  [`in /var/state/brunch/${RUN_ID}/check/check-2/src/a.ts`, "in src/a.ts"],
  ["Read /home/ada/notes.txt", "Read \\~/notes.txt"],
  ["It reads /etc/app.conf, and serves GET /home/ada/x", "It reads /etc/app.conf, and serves GET /home/ada/x"],
])("the note %j is shared as %j", (note, shared) => {
  expect(pullRequest(requestRun("Fix it").land("change", { remarks: [note] })).body).toContain(`- ${shared}\n`);
});

test("an agent's command line, a warning's path, a probe's variables and its screenshots stay on this machine", () => {
  const probe = { boot: ["node", "app.mjs"], env: { DB: "hunter2" }, readyPath: "/", steps: [{ open: "/" }] };
  const steps = [{ says: "open /", passed: true, screenshot: "screenshots/a.png" }];
  const agent = { label: "command (node /opt/x/agent.mjs --key k3y)", scripted: false };
  const run = toldRun(planOf([sliceOf("a")], { epics: [epicOf("e", { probe })] }), { agent })
    .land("a")
    .land("e", {}, { probes: [{ epic: "e", reachable: true, message: "Seen.", atBase: "not-reachable", steps }] });
  run.record({ type: "warning", message: "Git tracks /mnt/client/spec.md." });
  const ownThings = /hunter2|a\.png|k3y|mnt\/client/g;

  expect(run.report().match(ownThings)).toHaveLength(4);
  expect(pullRequest(run).body.match(ownThings)).toBeNull();
  expect(pullRequest(run).body).toMatch(/Agent: command\. [^]*passed: open \/\n[^]*Git tracks …\/spec\.md/);
});

test.each([
  ["https://forge.example/o/r/issues/7", true, "Closes https://forge.example/o/r/issues/7"],
  ["https://forge.example/o/r/-/issues/7", false, "For https://forge.example/o/r/-/issues/7"],
  ["https://forge.example/o/r/issues/7 @ada", true, undefined],
])("the issue at %s, if its change has landed is %s, gives %j", (url, hasLanded, line) => {
  const run = requestRun("Fix it", { url });
  if (hasLanded) run.land("change");

  expect(/^(?:Closes|For) .*/m.exec(pullRequest(run).body)?.[0]).toBe(line);
});

test.each([
  ["its commit's subject", requestRun("Fix it").land("change", { message: "fix: add\n\nWhy." }), "fix: add"],
  ["the request's first sentence", requestRun("Sums, e.g. 2 + 3, fail. Why?"), "Sums, e.g. 2 + 3, fail"],
  ["its epics", plannedRun("a", "b"), "Epic e"],
  ["the same after a revision", requestRun("Fix it").revise("revision-1", "More"), "Fix it"],
  ["cut at a word", requestRun("word ".repeat(99)), `${"word ".repeat(23).trim()}…`],
  ["no mention", requestRun("Ask @ada about @types/node"), "Ask @\u200bada about @types/node"],
])("a title is %s", (_, run, title) => {
  expect(pullRequest(run).title).toBe(title);
});

test("a run too large for a forge keeps what needs attention, closes its folds, and says that it is cut", () => {
  const ids = Array.from({ length: 400 }, (_, index) => `s${index}`);
  const requirements = ids.map((id) => ({ id: `R${id}`, content: "It works. ".repeat(20) }));
  const slices = ids.map((id) => sliceOf(id, { derived_from: [`R${id}`] }));
  const run = toldRun(planOf(slices, { spec: { title: "Large", requirements, criteria: [] } }));
  for (const id of ids) run.land(id, { message: `Add ${id}\n\n${"因为".repeat(150)}`, remarks: [`Mind ${id}.`] });
  const { body } = pullRequest(run.complete());

  expect(body.length).toBeLessThanOrEqual(65_000);
  expect(body.match(/Mind s\d+\./g)).toHaveLength(400);
  expect(body).toMatch(/## What changed\n\n- \*\*Add s0[^]*more left out[^]*cut to fit[^]*<\/details>\n$/);
  expect(run.report()).not.toContain("left out");
});
