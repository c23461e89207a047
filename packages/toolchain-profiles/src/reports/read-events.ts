import { type JsonObject, parseObject } from "../json.js";

/** The events of a report that has a JSON object on each line. It is `intact` unless a line is anything else. */
export function readEvents(report = ""): { events: JsonObject[]; intact: boolean } {
  const lines = report.split("\n").filter(Boolean).map(parseObject);
  const events = lines.filter((event) => event !== undefined);
  return { events, intact: events.length === lines.length };
}
