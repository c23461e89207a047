import { casedIn, type Convention, oneLine, prefixIn } from "@brunchkit/run-state/internal";
import { targetsWithHeldBack } from "../work/held-back.js";
import { WIDTH, withoutTrailers, withWrappedBody, wrap } from "./message-text.js";
import { byFiles, type Change, subjectText, typeOf } from "./own-subject.js";

/** The messages that a unit could land with, the best first. None has Brunch's trailers. */
export interface Drafts {
  readonly texts: readonly [string, ...string[]];
  /** They are the writer's words, so it can put them right. */
  readonly byWriter: boolean;
}

/** What a message that Brunch writes can take its form from. */
export interface Habits {
  readonly convention: Convention;
  /** The messages that the run's other writers gave. */
  readonly others: readonly string[];
}

/** Drafts a unit's message. A later draft is for a hook that refuses the earlier ones. */
export function draftsOf(change: Change, habits: Habits): Drafts {
  const { merge, message = "" } = change.work;
  const given = withoutTrailers(message);
  if (merge) {
    const subject = merge.subject ?? `Merge commit '${merge.theirs}'`;
    const asChore = `chore: ${casedIn({ lowerCase: true }, subject)}`;
    return drafts([withWrappedBody(`${subject}\n\n${given}`), subject, asChore], false);
  }
  return given === "" ? drafts(ownMessages(change, habits), false) : drafts([given, withWrappedBody(given)], true);
}

const drafts = (texts: readonly string[], byWriter: boolean): Drafts => ({
  texts: [...new Set(texts.map(withoutTrailers))] as [string, ...string[]],
  byWriter,
});

/** What a subject may start with that only its writer can know, such as a ticket's number or a scope. */
const TICKET = /^\[?[A-Z][A-Z0-9]+-\d+\]?:? /;
const SCOPE = /^\w+(\([^)]+\))!?: /;

function ownMessages(change: Change, { convention, others }: Habits): string[] {
  const type = typeOf(change);
  const subject = (prefix: string, text: typeof subjectText, lowerCase = convention.lowerCase): string =>
    `${prefix}${casedIn({ lowerCase }, text(change, WIDTH - prefix.length))}`;
  const inOthers = (pattern: RegExp): RegExpExecArray | undefined =>
    others.map((other) => pattern.exec(other)).find((found) => found !== null);
  const ticket = inOthers(TICKET)?.[0];
  const scope = inOthers(SCOPE)?.[1];
  const best = subject(ticket ?? prefixIn(convention, { type, files: change.files }), subjectText);
  return [
    [best, ...bodyOf(change, best)].join("\n\n"),
    best,
    subject(`${type}: `, subjectText, true),
    ...(scope === undefined ? [] : [subject(`${type}${scope}: `, subjectText, true)]),
    subject("chore: ", byFiles, true),
    subject("", byFiles, false),
  ];
}

/** A longer request is likely to be a log or a whole issue, which has no place in a repository's history. */
const MAX_QUOTED_REQUEST = 300;

function bodyOf({ brief, work, isRequest }: Change, subject: string): string[] {
  const isQuoted = brief.kind !== "run" && !(isRequest && brief.text.length > MAX_QUOTED_REQUEST);
  const text = isQuoted ? brief.text.trim() : "";
  const isSaid = subject.toLowerCase().endsWith(oneLine(text).replace(/\.$/, "").toLowerCase());
  const paragraphs = [
    ...(isSaid ? [] : [text]),
    ...(work.cause === undefined ? [] : [work.cause]),
    ...(brief.targets.length > 0
      ? [["Tests:", ...targetsWithHeldBack({ brief, work }).map((target) => `- ${target}`)].join("\n")]
      : []),
    ...work.amendments.map(({ path, reason }) => `Amends ${path}: ${oneLine(reason)}`),
  ];
  return paragraphs.map((paragraph) =>
    paragraph
      .split("\n")
      .flatMap((line) => wrap(line, WIDTH))
      .join("\n"),
  );
}
