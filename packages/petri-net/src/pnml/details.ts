import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import type { Transition } from "../net.js";
import { childOf, type Element } from "./elements.js";

export const DETAILS_TOOL = "brunch";

/** What `toPnml` records of a node that PNML has no label for. None of it changes what can fire. */
export type Details = Pick<Transition, "id"> & Partial<Omit<Transition, "id" | "inputs" | "outputs">>;

const isText = (value: unknown): boolean => typeof value === "string";
const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const FIELDS: Readonly<Record<keyof Details, (value: unknown) => boolean>> = {
  id: isText,
  unit: isText,
  signal: isText,
  priority: Number.isFinite,
  lane: (value) => value === "mechanical" || value === "semantic",
  dispatch: (value) => isRecord(value) && isText(value["step"]),
  complete: (value) => isRecord(value) && isText(value["of"]) && isText(value["outcome"]),
};

/** A node's details, if it has any: "damaged" if they cannot be read. Fields of a later version are left out. */
export function detailsOf(node: Element): Details | "damaged" | undefined {
  const section = node.children.find(
    (each) => each.name === "toolspecific" && each.attributes.get("tool") === DETAILS_TOOL,
  );
  if (!section) return undefined;
  const value = orNothing((): unknown => JSON.parse(childOf(section, "json")?.text ?? ""));
  if (!isRecord(value) || !isText(value["id"])) return "damaged";
  const known = Object.entries(value).filter(([key]) => Object.hasOwn(FIELDS, key));
  const sound = known.every(([key, field]) => FIELDS[key as keyof Details](field));
  return sound ? (Object.fromEntries(known) as Details) : "damaged";
}
