import {
  didYouMean,
  type DocumentPath,
  type Fields,
  fieldsOf,
  type Finding,
  isFields,
  itemsOf,
  nearest,
  pathName,
  quote,
} from "@brunchkit/documents/internal";
import type { Plan } from "../plan.js";
import { PLACEHOLDER } from "../probe.js";
import { error, type Rule, warning } from "./rule.js";

const ACTIONS = ["request", "open", "fill", "click", "see", "gone"];
const ONE_REQUEST_KEYS = ["featurePath", "method", "body", "expect"];

/** A step as it was written, which may be of any shape. */
interface WrittenStep {
  readonly step: Fields;
  readonly path: DocumentPath;
}

/** The steps of each epic's probe. */
export const journeysOf = ({ epics }: Plan): WrittenStep[][] =>
  epics.map(({ probe }, index) =>
    itemsOf(fieldsOf(probe).steps).map((step, position) => ({
      step: fieldsOf(step),
      path: ["epics", index, "probe", "steps", position],
    })),
  );

/** A probe is one request or a list of steps. Version 1's schema says as much by itself. */
export const probeForm: Rule = function* ({ plan }) {
  if (plan.schema_version === 1) return;
  for (const [index, { probe }] of plan.epics.entries()) {
    if (!probe) continue;
    const written = fieldsOf(probe);
    const path = ["epics", index, "probe"];
    if (written.steps === undefined && written.featurePath === undefined) {
      const hint = 'Add "steps", or "featurePath" for a single request.';
      yield error(
        "missing-key",
        [...path, "steps"],
        `${pathName(path)} does not say what to do once the app is up.`,
        hint,
      );
    }
    for (const key of written.steps === undefined ? [] : ONE_REQUEST_KEYS.filter((each) => each in written)) {
      const message = `${pathName(path)} has both "steps" and ${quote(key)}, which is for a probe of a single request.`;
      yield error("invalid-probe", [...path, key], message, "Write that request as one of the steps.");
    }
  }
};

export const stepForm: Rule = function* ({ plan, isFaulty }) {
  for (const steps of journeysOf(plan)) {
    let hasPage = false;
    for (const { step, path } of steps) {
      // A misspelt key is reported as that, and leaves a gap that is no second fault.
      const isMisspelt = ACTIONS.some((action) => !(action in step) && isFaulty([...path, action]));
      if (!isMisspelt) yield* faultsOf({ step, path }, hasPage);
      hasPage ||= isMisspelt || ACTIONS.slice(1).some((action) => action in step);
    }
  }
};

function* faultsOf({ step, path }: WrittenStep, hasPage: boolean): Generator<Finding> {
  const fault = (at: DocumentPath, what: string, hint: string): Finding =>
    error("invalid-step", [...path, ...at], `${pathName(path)} ${what}.`, hint);
  const [action, another] = ACTIONS.filter((each) => each in step);
  if (action === undefined) yield fault([], "does nothing", `Give it one of ${ACTIONS.join(", ")}.`);
  else if (another !== undefined)
    yield fault([another], `has both ${quote(action)} and ${quote(another)}`, "Make each a step of its own.");
  else if (action === "request") {
    const request = fieldsOf(step.request);
    if ("json" in request && "body" in request)
      yield fault(["request", "body"], 'sends both "json" and "body"', "Keep one of them.");
  } else {
    for (const key of ["expect", "save"].filter((each) => each in step))
      yield fault([key], `has ${quote(key)}, which is only for a request`, 'To check a page, add a "see" step.');
    if ("criterion" in step && (action === "click" || action === "fill"))
      yield fault(
        ["criterion"],
        `names a criterion, but ${quote(action)} checks no result`,
        'Move it to the "see" or "gone" step, or the request, that shows the result.',
      );
    if (action !== "open" && !hasPage)
      yield fault(
        [action],
        `has ${quote(action)} before any page is open`,
        "Put a step such as { open: / } before it.",
      );
  }
}

export const unsavedValue: Rule = function* ({ plan, isFaulty }) {
  for (const steps of journeysOf(plan)) {
    const saved = new Set<string>();
    for (const { step, path } of steps) {
      const { save, criterion: _criterion, ...used } = step;
      for (const name of new Set(namesIn(used))) {
        if (saved.has(name)) continue;
        yield error(
          "unsaved-value",
          path,
          `${pathName(path)} uses {{${name}}}, which no earlier step saves.`,
          `${didYouMean(nearest(name, saved))}Give an earlier request save: { ${name}: /a/pointer }, or write \\{{${name}}} for the text itself.`,
        );
      }
      if (isFaulty([...path, "save"])) break;
      for (const name of Object.keys(fieldsOf(save))) saved.add(name);
    }
  }
};

function namesIn(value: unknown): string[] {
  if (typeof value === "string")
    return [...value.matchAll(PLACEHOLDER)].flatMap(([, escape, name = ""]) => (escape ? [] : name));
  return (isFields(value) ? Object.values(value) : itemsOf(value)).flatMap(namesIn);
}

/** A dead button can be clicked. */
export const uncheckedAction: Rule = function* ({ plan }) {
  for (const last of journeysOf(plan).map((steps) => steps.at(-1))) {
    if (!last || !("click" in last.step || "fill" in last.step)) continue;
    const message = `${pathName(last.path)} is the last step, so nothing checks what it does.`;
    yield warning("unchecked-action", last.path, message, 'Add a "see" or "gone" step, or a request, after it.');
  }
};
