import path from "node:path";
import { readDocument } from "@brunchkit/documents";
import { type Environment, splitCommand } from "@brunchkit/sandbox/internal";
import * as Either from "effect/Either";
import { errorFinding, type FileFinding } from "../cook-error.js";
import { contentIn, MAX_BYTES } from "./settings-content.js";
import { command } from "./settings-schema.js";
import { configFolder } from "./stored-key.js";

/** The user's `notify` command. It is no part of `Settings`, which journals keep and workers are sent. */
interface Notify {
  readonly argv: readonly string[];
  /** The user's config folder, so that no repository can supply a program or a file that the command names. */
  readonly cwd: string;
}

const SCHEMA = { type: "object", properties: { notify: command } };

/** The `notify` of the user's own settings, if they have one. */
export function readNotify(env: Environment): Either.Either<Notify | undefined, readonly FileFinding[]> {
  return Either.gen(function* () {
    const cwd = configFolder(env);
    const file = path.join(cwd, "brunch.yaml");
    const read = readDocument(yield* contentIn(cwd), SCHEMA, { maxBytes: MAX_BYTES });
    if (!read.ok) return yield* Either.left(read.findings.map((finding) => ({ ...finding, file })));
    const { notify } = read.value as { notify?: string | readonly string[] };
    if (notify === undefined) return undefined;
    const [program = "", ...rest] =
      typeof notify !== "string"
        ? notify
        : yield* Either.mapLeft(splitCommand(notify), ({ problem, hint }) => [
            {
              ...errorFinding("bad-command", `The \`notify\` command ${problem}.`, hint),
              file,
              ...read.locate(["notify"]),
            },
          ]);
    return { argv: [program.replace(/^~(?=\/)/, () => env["HOME"] ?? "~"), ...rest], cwd };
  });
}

/** The refusal of a repository's `notify`. */
export const notifyInRepository = (env: Environment): FileFinding =>
  errorFinding(
    "own-setting",
    "A repository's brunch.yaml cannot set `notify`, since that command runs with your rights, outside the sandbox.",
    `Move it to your own settings, in ${path.join(configFolder(env), "brunch.yaml")}.`,
  );
