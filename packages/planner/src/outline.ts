import * as Either from "effect/Either";
import { ArrayFormatter } from "effect/ParseResult";
import * as Schema from "effect/Schema";

const optional = <A, I>(schema: Schema.Schema<A, I>): Schema.optionalWith<Schema.Schema<A, I>, { nullable: true }> =>
  Schema.optionalWith(schema, { nullable: true });
const Name = Schema.transform(Schema.Union(Schema.String, Schema.Number), Schema.String, {
  decode: String,
  encode: String,
});
const Names = Schema.optionalWith(Schema.Array(Name), { nullable: true, default: () => [] });

const Outline = Schema.Struct({
  epics: Schema.Array(
    Schema.Struct({
      id: Name,
      summary: Schema.String,
      depends_on: Names,
      reachability: optional(Schema.Union(Schema.String, Schema.Struct({ feature: Schema.String }))),
    }),
  ),
  slices: Schema.Array(
    Schema.Struct({
      id: Name,
      epic_id: optional(Name),
      definition: Schema.String,
      depends_on: Names,
      writes: Names,
      derived_from: Names,
      expect_red: optional(Schema.Boolean),
    }),
  ),
  non_buildable: Names,
  profile: optional(Schema.String),
});

/** A plan as its author gives it: with no targets, which are Brunch's to add. */
export type Outline = typeof Outline.Type;

/** An agent's result as an outline, or what is wrong with its form. Fields that are not its to set are dropped. */
export const readOutline = (result: unknown): Either.Either<Outline, string[]> =>
  Either.mapLeft(Schema.decodeUnknownEither(Outline)(result, { errors: "all" }), (error) =>
    ArrayFormatter.formatErrorSync(error).map(({ path, message }) => `${path.join(".")}: ${message.slice(0, 200)}`),
  );

const text = { type: "string" };
const texts = { type: "array", items: text };
const object = (properties: object, required: string[]): Record<string, unknown> => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

/** The same form, for a model's tool. */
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
        },
        ["id", "epic_id", "definition", "writes", "derived_from"],
      ),
    },
    non_buildable: texts,
    profile: text,
  },
  ["epics", "slices"],
);
