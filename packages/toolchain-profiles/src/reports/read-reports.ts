import { grouped } from "@brunchkit/documents/internal/grouped";
import { type JsonObject, parseObject, textOf } from "../parsed-data.js";
import { parseXml } from "../xml.js";
import { type JunitCase, readJunit } from "./junit-report.js";
import { readTap } from "./tap-report.js";

/** A case, with the path in the folder of the report that holds it, or "" where there is no folder. */
export interface ReportedCase extends JunitCase {
  readonly report: string;
}

/**
 * Reads the `.xml`, `.tap` and `.trx` files of a folder, and ignores logs and XML of other kinds. Undefined when there is no
 * report, or when one is cut short or malformed.
 */
export function readReports(folder: ReadonlyMap<string, string>): ReportedCase[] | undefined {
  const reports = [...folder]
    .filter(([name]) => /\.(xml|tap|trx)$/i.test(name))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, text]) => ({ text, cases: readReport(text, name) }))
    .filter(({ text, cases }) => cases !== undefined || parseXml(text) === undefined);
  const isWhole = reports.length > 0 && reports.every(({ cases }) => cases !== undefined);
  return isWhole ? reports.flatMap(({ cases }) => cases ?? []) : undefined;
}

/** Reads one report, JUnit or TAP by how it starts. Undefined when it is missing, cut short or malformed. */
export function readReport(text = "", report = ""): ReportedCase[] | undefined {
  const cases = text.trimStart().startsWith("<") ? readJunit(text) : readTap(text);
  return cases?.map((each) => ({ ...each, report }));
}

/** The events of a report that has a JSON object on each line. It is `intact` unless a line is anything else. */
export function readEvents(report = ""): { events: JsonObject[]; intact: boolean } {
  const lines = report.split("\n").filter(Boolean).map(parseObject);
  const events = lines.filter((event) => event !== undefined);
  return { events, intact: events.length === lines.length };
}

/** Each test file's events, in the order of the files' paths. The `end` of the run belongs to none. */
export function eventsByFile(events: readonly JsonObject[]): [path: string, events: JsonObject[]][] {
  const byFile = grouped(events.filter(({ type }) => type !== "end").map((event) => [textOf(event.file), event]));
  return [...byFile].sort(([a], [b]) => (a < b ? -1 : 1));
}
