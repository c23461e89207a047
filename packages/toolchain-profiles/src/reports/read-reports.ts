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
