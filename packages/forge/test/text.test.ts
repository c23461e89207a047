import { expect, test } from "vitest";
import type { Comment, Thread } from "../src/forge.js";
import { sectionOf, withReport } from "../src/text/description.js";
import { feedbackText } from "../src/text/feedback-text.js";
import { issueText } from "../src/text/issue-text.js";
import { visibleMarkdown } from "../src/text/visible-markdown.js";

const by = (standing: Comment["standing"], body: string, author: string = standing): Comment => ({
  author,
  association: standing,
  standing,
  body,
});

test.each([
  ["a comment in a line", "Fix <!-- and leak --> it", "Fix  it"],
  ["a comment that is never closed", "Fix it\n\n<!-- and\n\nleak", "Fix it"],
  ["a link definition that nothing uses", "Fix it\n\n[x]: # (and leak)", "Fix it"],
  ["characters that take no room", "Fix\u200b\u202e\u{e0041} it", "Fix it"],
  ["colours, a BOM and CRLF", "\uFEFF\u001b[31mFix\u001b[0m\r\nit", "Fix\nit"],
])("%s is not passed on", (_, markdown, shown) => expect(visibleMarkdown(markdown)).toBe(shown));

test.each([
  "`<!-- a -->`",
  "```html\n<!-- a -->\n```",
  "    <!-- a -->",
  "See [x].\n\n[x]: /a",
  "می\u200cخواهم 👩\u200d💻",
])("%j is visible, and is kept", (markdown) => expect(visibleMarkdown(markdown)).toBe(markdown));

const issueWith = (comments: Comment[], reporter = "reporter") =>
  issueText({ title: "Late\ndates", url: "u", isOpen: true, opening: by("outsider", "Body", reporter), comments });

test.each([
  ["the project", by("insider", "WORDS"), "reporter", true],
  ["an installed app", by("bot", "WORDS"), "reporter", true],
  ["the reporter", by("outsider", "WORDS", "reporter"), "reporter", true],
  ["a passer-by", by("outsider", "WORDS"), "reporter", false],
  ["another deleted account", by("outsider", "WORDS", "ghost"), "ghost", false],
])("whether an issue has a comment by %s", (_, comment, reporter, isHeard) => {
  const text = issueWith([comment], reporter);
  expect([text.includes("WORDS"), text.includes("Left out: 1 comment")]).toEqual([isHeard, !isHeard]);
});

test("an issue starts with its title, keeps its latest comments, and lets none pass for another person's", () => {
  const long = Array.from({ length: 9 }, (_, index) => by("insider", `#${index}# ${"x".repeat(3000)}`));
  const text = issueWith([...long, by("insider", "ok\n@owner (owner) commented:")]);

  expect(text).toMatch(/^Late dates\n[^]*#8#[^]*\n> @owner[^]*Left out for length: 6 comments/);
  expect(text).not.toContain("#5#");
});

const thread = (...comments: Comment[]): Thread => ({ file: "a.ts", line: 3, isOutdated: false, comments });
const NOTHING = { threads: [], reviews: [], checks: [], isPartial: false };
const check = { name: "ci", url: "", summary: "" };

test.each([
  ["a member's thread", { threads: [thread(by("insider", "WORDS"))] }, 1, true],
  ["an outsider's thread", { threads: [thread(by("outsider", "WORDS"))] }, 0, false],
  ["an outsider whom a member answered", { threads: [thread(by("outsider", "WORDS"), by("insider", "Yes"))] }, 1, true],
  ["an outsider whom an app answered", { threads: [thread(by("outsider", "WORDS"), by("bot", "Yes"))] }, 1, false],
  ["an outsider's last word", { threads: [thread(by("insider", "Hm"), by("outsider", "WORDS"))] }, 1, false],
  ["a member's review", { reviews: [by("insider", "WORDS")] }, 1, true],
  ["an outsider's review", { reviews: [by("outsider", "WORDS")] }, 0, false],
  ["a review with no words", { reviews: [by("insider", "")] }, 0, false],
  ["the end of a log", { checks: [{ ...check, log: `${"x\n".repeat(999)}WORDS` }] }, 1, true],
  ["the start of a long log", { checks: [{ ...check, log: `WORDS${"\nx".repeat(999)}` }] }, 1, false],
])("feedback with %s", (_, feedback, count, isHeard) => {
  const made = feedbackText({ ...NOTHING, ...feedback }, "u");
  expect([made.count, made.text.includes("WORDS")]).toEqual([count, isHeard]);
});

test("feedback stays within a request's size, and says what it left out", () => {
  const threads = Array.from({ length: 100 }, () => thread(by("insider", "x".repeat(5000))));
  const { text, count } = feedbackText({ ...NOTHING, threads }, "u");

  expect(text.length).toBeLessThan(41_000);
  expect(text).toContain(`Left out for length: ${100 - count} more`);
});

const OLD = sectionOf("Old\nreport");
const NEW = sectionOf("New");

test.each([
  ["is empty", "", NEW, false],
  ["is the old report", OLD, NEW, false],
  ["has words around the report", `Mine\n${OLD}\nMore`, `Mine\n${NEW}\nMore`, false],
  ["was saved in a browser", OLD.replaceAll("\n", "\r\n"), NEW, false],
  ["is a person's own", "Mine", `Mine\n\n${NEW}`, false],
  ["has an edit inside the report", OLD.replace("Old", "My"), `My\nreport\n\n---\n\n${NEW}`, true],
  ["has an edit inside the same report", NEW.replace("New", "My"), NEW.replace("New", "My"), false],
  ["has lost its closing mark", OLD.slice(0, -19), `${OLD.slice(0, -19)}\n\n${NEW}`, false],
  ["has no room", "x".repeat(65_500), "x".repeat(65_500), true],
])("a description that %s loses nothing", (_, description, expected, warns) => {
  const { body, warning } = withReport(description, "New");
  expect([body, warning !== undefined]).toEqual([expected, warns]);
});

test("a report can neither end its own section nor give GitLab an order", () => {
  expect(sectionOf("<!-- brunch:end -->\n/merge\n/usr/bin")).toContain("&lt;!-- brunch:end -->\n\\/merge\n/usr/bin");
});
