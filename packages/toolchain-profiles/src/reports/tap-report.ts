import { withoutByteOrderMark } from "@brunchkit/documents/internal/text";
import { Parser, type Result } from "tap-parser";
import { objectOf, textOf } from "../parsed-data.js";
import type { JunitCase } from "./junit-report.js";

/**
 * Reads TAP as the cases that JUnit would hold. Undefined unless every plan is there and is met, and nothing bailed
 * out. A point that closes subtests is their suite, and is a case only when it fails though none of them did.
 */
export function readTap(text: string): JunitCase[] | undefined {
  const parser = new Parser();
  const stream = listenToTap(parser);
  parser.end(withoutByteOrderMark(text));
  // The parser supplies a plan for a stream that has no TAP in it.
  return isWhole(stream) && !parser.syntheticPlan ? casesIn(stream, []) : undefined;
}

/** The points of a TAP stream, each with the subtests that it closes. */
export interface TapStream {
  readonly parser: Parser;
  readonly points: { readonly result: Result; readonly inner: TapStream | undefined }[];
}

/** Gives a stream that fills as the parser is fed. */
export function listenToTap(parser: Parser): TapStream {
  const stream: TapStream = { parser, points: [] };
  let inner: TapStream | undefined;
  parser.on("child", (child: Parser) => {
    inner = listenToTap(child);
  });
  parser.on("assert", (result: Result) => {
    stream.points.push({ result, inner });
    inner = undefined;
  });
  return stream;
}

const isWhole = ({ parser, points }: TapStream): boolean =>
  parser.bailedOut === false &&
  parser.planStart !== -1 &&
  points.length === parser.planEnd - parser.planStart + 1 &&
  points.every(({ result, inner }) => !result.tapError && (!result.ok || !inner?.points.length || isWhole(inner)));

function casesIn({ points }: TapStream, suites: readonly string[]): JunitCase[] {
  return points.flatMap(({ result, inner }) => {
    const own = caseOf(result, suites);
    const cases = inner ? casesIn(inner, [...suites, result.name]) : [];
    if (own.status === "skipped" && cases.length > 0) return cases.map((each) => ({ ...each, status: own.status }));
    const isGroup = cases.length > 0 || objectOf(result.diag).type === "suite";
    const addsFailure = own.status === "failed" && cases.every(({ status }) => status !== "failed");
    return isGroup && !addsFailure ? cases : [...cases, own];
  });
}

function caseOf({ ok, skip, todo, name, id, diag }: Result, suites: readonly string[]): JunitCase {
  const details = objectOf(diag);
  const status = todo !== false || (skip !== false && ok) ? "skipped" : ok ? "passed" : "failed";
  const said = Object.entries(details)
    .filter(([key]) => !/^(duration_ms|time)$/.test(key))
    .map(([key, value]) => `${key}: ${textOf(value) || JSON.stringify(value)}`);
  return {
    suites,
    name: name || `test ${id}`,
    classname: suites.join(" › "),
    file: textOf(details.file),
    status,
    type: "",
    message: status === "failed" ? said.join("\n") : "",
  };
}
