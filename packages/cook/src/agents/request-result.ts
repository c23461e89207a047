import path from "node:path";
import type { JsonObject, ResultTool } from "@brunchkit/agent-host/internal";
import { clip } from "@brunchkit/run-state/internal";

const text = { type: "string" };
const texts = { type: "array", items: text };

export const REPORT_TESTS: ResultTool = {
  name: "report_tests",
  description:
    "Gives the cause of the fault, if it is one, and names the test files that show the request; or says why no test can.",
  inputSchema: {
    type: "object",
    properties: { cause: text, targets: texts, heldBack: texts, noTest: text },
    additionalProperties: false,
  },
  endsTask: false,
  record: (result, given) => ({ ...result, ...given }),
};

export const TOO_LARGE: ResultTool = {
  name: "too_large",
  description: "Ends your turn by saying why the request needs a plan of several parts, and what those would be.",
  inputSchema: { type: "object", properties: { reason: text }, required: ["reason"], additionalProperties: false },
  endsTask: true,
  record: (result, { reason }) => ({ ...result, tooLarge: reason }),
};

/** What a request's test writer has said of it. */
export interface RequestResult {
  readonly cause: string | undefined;
  readonly targets: readonly string[];
  readonly heldBack: readonly string[];
  readonly noTest: string | undefined;
  readonly tooLarge: string | undefined;
}

const MAX_PATHS = 50;

/** Reads that from a result. A field of another type is passed over. */
export const requestResultIn = (result: JsonObject = {}): RequestResult => ({
  cause: textOf(result["cause"]),
  targets: pathsOf(result["targets"]),
  heldBack: pathsOf(result["heldBack"]),
  noTest: textOf(result["noTest"]),
  tooLarge: textOf(result["tooLarge"]),
});

const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";

const textOf = (value: unknown): string | undefined => (isText(value) ? clip(value.trim(), 4000) : undefined);

function pathsOf(value: unknown): string[] {
  const paths = [value].flat().filter(isText);
  return [...new Set(paths.map((each) => path.posix.normalize(each)))].slice(0, MAX_PATHS);
}
