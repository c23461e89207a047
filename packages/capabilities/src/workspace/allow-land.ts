import type { JsonObject } from "@brunchkit/agent-host/internal";
import type { FileFinding } from "@brunchkit/project/internal";
import { CapabilityError } from "../capability-error.js";

/** Says what was not done for want of `--allow-land`. `otherwise` is how the person can do it themselves. */
export const notAllowed = (what: string, otherwise: string): FileFinding => ({
  code: "land-not-allowed",
  severity: "error",
  message: `${what}, and this server was started without --allow-land.`,
  hint: `Ask the person to ${otherwise}, or to start the server with --allow-land.`,
});

export const refuseUnallowed = (what: string, otherwise: string): CapabilityError =>
  new CapabilityError("input", [notAllowed(what, otherwise)]);

/** Refuses a call that needs `--allow-land` by its name, or by a field that it sets. */
export function refuseIfItLands(name: string, lands: true | readonly string[], input: unknown): void {
  if (name === "run.pr") throw refuseUnallowed(`${name} changes a remote`, "run `brunch pr`");
  if (lands === true) throw refuseUnallowed(`${name} changes the checkout`, "run `brunch land`");
  const field = lands.find((each) => Boolean((input as Record<string, unknown>)[each]));
  if (field === "pr") throw refuseUnallowed(`\`pr\` lets ${name} change a remote`, "run `brunch pr` afterwards");
  if (field !== undefined)
    throw refuseUnallowed(`\`${field}\` lets ${name} change the person's files`, "do that in a terminal");
}

/** An input's schema, less some of its optional fields. */
export function withoutFields(schema: JsonObject, fields: readonly string[]): JsonObject {
  const properties = Object.entries(schema["properties"] ?? {}).filter(([field]) => !fields.includes(field));
  return { ...schema, properties: Object.fromEntries(properties) };
}
