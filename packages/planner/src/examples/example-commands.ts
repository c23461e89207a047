import type { AgentSetupError } from "@brunchkit/agent-host";
import type { Spec } from "@brunchkit/intent-graph";
import { checkPlan, type Plan } from "@brunchkit/plan-contract";
import type { Criterion } from "@brunchkit/plan-contract/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import * as Schema from "effect/Schema";
import { consult, type Consultant, describeFinding } from "../consult.js";
import { object, text, texts } from "../outline/outline-schema.js";
import { exemplifierPrompt } from "../prompts/exemplifier.js";
import type { Planned, Setting } from "../setting.js";
import { type HeldOut, heldOutExamples } from "./held-out-examples.js";

const ExampleCommands = Schema.Struct({
  examples: Schema.Array(
    Schema.Struct({
      id: Schema.String,
      epic_id: Schema.String,
      criterion: Schema.optional(Schema.String),
      run: Schema.Array(Schema.String),
      exit: Schema.optional(Schema.Number),
      includes: Schema.optional(Schema.String),
    }),
  ),
});

const MISSHAPEN =
  'The answer must be {"examples": [...]}. Each has id and epic_id as text and run as a list of words; exit is a number, and includes and criterion are text.';

const example = object(
  { id: text, epic_id: text, criterion: text, run: texts, exit: { type: "integer" }, includes: text },
  ["id", "epic_id", "run"],
);
const SCHEMA = object({ examples: { type: "array", items: example } }, ["examples"]);

/** Has an agent turn the spec's prose examples into held-out commands. A plan is not lost for want of them. */
export function addExampleCommands(
  planned: Planned,
  { spec, setting }: { spec: Spec; setting: Setting },
  consultant: Consultant,
): Effect.Effect<Planned, AgentSetupError, FileSystem> {
  const examples = heldOutExamples(spec, planned.plan);
  if (examples.length === 0) return Effect.succeed(planned);
  return consult(consultant, {
    role: "exemplifier",
    prompt: exemplifierPrompt(planned.plan, setting, examples),
    tool: "submit_examples",
    schema: SCHEMA,
    judge: (result) =>
      Either.flatMap(
        Either.mapLeft(Schema.decodeUnknownEither(ExampleCommands)(result), () => [MISSHAPEN]),
        (given) => withExamples(planned.plan, given, examples),
      ),
    hint: "",
  }).pipe(
    Effect.map((plan) => ({ ...planned, plan })),
    Effect.catchTag("PlannerError", ({ findings }) =>
      Effect.succeed({ ...planned, notes: [...planned.notes, ...findings.map(({ message }) => message)] }),
    ),
    Effect.map((result) => listUnverifiedExamples(result, spec)),
  );
}

function withExamples(
  plan: Plan,
  { examples: given }: typeof ExampleCommands.Type,
  examples: readonly HeldOut[],
): Either.Either<Plan, string[]> {
  const known = new Map(examples.map((each) => [each.item.code, each]));
  const strays = given.filter(({ id, epic_id }) => !known.has(id) || !plan.epics.some((epic) => epic.id === epic_id));
  if (strays.length > 0)
    return Either.left(strays.map(({ id, epic_id }) => `There is no example "${id}", or no epic "${epic_id}".`));
  const epics = plan.epics.map((epic) => ({
    ...epic,
    examples: given
      .filter(({ epic_id }) => epic_id === epic.id)
      .map(({ id, criterion, run, exit, includes }) => ({
        id,
        criterion: known.get(id)?.criterion ?? criterion,
        run,
        expect: { exit, includes },
      })),
  }));
  const checked = checkPlan(JSON.parse(JSON.stringify({ ...plan, epics })));
  return checked.ok
    ? Either.right(checked.plan)
    : Either.left(checked.findings.filter(({ severity }) => severity === "error").map(describeFinding));
}

/**
 * An example that has no command becomes a criterion of no slice, which the report lists as unverified. Every writer
 * is shown such criteria, so it goes without its text.
 */
export function listUnverifiedExamples({ plan, notes }: Planned, spec: Spec): Planned {
  const withCommand = new Set(plan.epics.flatMap(({ examples }) => examples.map(({ id }) => id)));
  const left = heldOutExamples(spec, plan).filter(({ item }) => !withCommand.has(item.code));
  if (!plan.spec || left.length === 0) return { plan, notes };
  const criteria = [...plan.spec.criteria, ...left.map(placeholderCriterion)];
  return {
    plan: { ...plan, spec: { ...plan.spec, criteria } },
    notes: [
      ...notes,
      `These examples have no command, so they will be unverified: ${left.map(({ item }) => item.code).join(", ")}.`,
    ],
  };
}

const placeholderCriterion = ({ item, verifies }: HeldOut): Criterion => ({
  id: item.code,
  content: `A held-out example${verifies.length > 0 ? ` of ${verifies.join(", ")}` : ""} that no command checks. It asks for no work of its own.`,
  verifies: [],
});
