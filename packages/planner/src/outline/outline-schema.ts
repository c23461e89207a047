export const text = { type: "string" };
export const texts = { type: "array", items: text };
export const object = (properties: object, required: string[]): Record<string, unknown> => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

/** The form of an outline, for a model's tool. */
export const OUTLINE_SCHEMA = object(
  {
    epics: {
      type: "array",
      items: object(
        { id: text, summary: text, depends_on: texts, reachability: object({ feature: text }, ["feature"]) },
        ["id", "summary"],
      ),
    },
    slices: {
      type: "array",
      items: object(
        {
          id: text,
          epic_id: text,
          definition: text,
          depends_on: texts,
          writes: texts,
          derived_from: texts,
          expect_red: { type: "boolean" },
          until: texts,
        },
        ["id", "epic_id", "definition", "writes", "derived_from"],
      ),
    },
    non_buildable: texts,
    profile: text,
  },
  ["epics", "slices"],
);
