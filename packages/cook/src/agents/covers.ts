import type { JsonObject, ResultTool } from "@brunchkit/agent-host/internal";
import { fieldsOf } from "@brunchkit/documents/internal/fields";
import type { Claims } from "@brunchkit/verdict/internal";

export const COVERS: ResultTool = {
  name: "covers",
  description:
    "Names the tests that show one criterion to be met. Call it once for each criterion that your tests show.",
  inputSchema: {
    type: "object",
    properties: { criterion: { type: "string" }, tests: { type: "array", items: { type: "string" } } },
    required: ["criterion", "tests"],
    additionalProperties: false,
  },
  endsTask: false,
  record: (result, { criterion, tests }) => ({
    ...result,
    covers: { ...fieldsOf(result?.["covers"]), ...Object.fromEntries([[criterion, tests]]) },
  }),
};

const MAX_NAMES = 50;
const MAX_NAME_LENGTH = 1000;

/** What a test writer's result claims for some criteria. Anything else in `covers` is passed over. */
export const claimsIn = (result: JsonObject | undefined, criteria: readonly string[]): Claims =>
  Object.fromEntries(
    Object.entries(fieldsOf(result?.["covers"]))
      .filter(([id]) => criteria.includes(id))
      .map(([id, names]) => [id, [names].flat().filter(isName).slice(0, MAX_NAMES)]),
  );

const isName = (name: unknown): name is string =>
  typeof name === "string" && name.trim() !== "" && name.length <= MAX_NAME_LENGTH;
