import { parse } from "yaml";

/** Parses one YAML document. One that is malformed is undefined. */
export function parseYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: "error", merge: true });
  } catch {
    return undefined;
  }
}
