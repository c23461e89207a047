import { existsSync } from "node:fs";
import path from "node:path";
import type { JsonObject } from "@brunchkit/agent-host/internal";
import { readDocument } from "@brunchkit/documents";
import type { DocumentPath } from "@brunchkit/documents/internal";
import type { Settings } from "@brunchkit/run-state/internal";
import type { Environment } from "@brunchkit/sandbox/internal";
import * as Either from "effect/Either";
import { CookError, type FileFinding } from "../cook-error.js";
import { profileIds } from "../plan-file.js";
import { completeSettings, type Written } from "./complete-settings.js";
import { mergeWritten } from "./merge-written.js";
import { notifyInRepository, readNotify } from "./notify.js";
import { contentIn, MAX_BYTES } from "./settings-content.js";
import { settingsSchema } from "./settings-schema.js";
import { configFolder } from "./stored-key.js";

/** The repository whose settings they are, and the environment that says where the user's own are. */
interface Site {
  readonly root: string;
  readonly program: { readonly env: Environment };
}

type Read<A> = Either.Either<A, readonly FileFinding[]>;

/** `notify` is let through in any shape, to be judged by whose file it is in. */
const SCHEMA = settingsSchema(profileIds(), { notify: {} });

/**
 * Reads `brunch.yaml` from the working copy, so that a change to it counts before it is committed, and lays it over
 * the user's own settings.
 */
export const readSettings = (site: Site): Read<Settings> =>
  Either.flatMap(contentIn(site.root), (content) => parseSettings(content, site));

/** As `readSettings`, for a caller that cannot go on without them. */
export const requireSettings = (site: Site): Either.Either<Settings, CookError> =>
  Either.mapLeft(readSettings(site), (findings) => new CookError("input", findings));

/** The settings that follow from what a `brunch.yaml` would hold. */
export function parseSettings(content: string | Uint8Array, { root, program }: Site): Read<Settings> {
  return Either.gen(function* () {
    const { env } = program;
    const folder = configFolder(env);
    const own = yield* checked(yield* contentIn(folder), { folder, root, env, isOwn: true });
    yield* readNotify(env);
    const repository = yield* checked(content, { folder: root, root, env, isOwn: false });
    const findings: FileFinding[] = [];
    const settings = completeSettings(mergeWritten(own, repository), root, (_, finding) => findings.push(finding));
    return yield* findings.length > 0 ? Either.left(findings) : Either.right(settings);
  });
}

/** The settings where there is no `brunch.yaml`. */
export const defaultSettings = (): Settings => completeSettings({}, "", () => undefined);

/** What one file sets, or all that is wrong with it, each with its place. */
function checked(
  content: string | Uint8Array,
  { folder, root, env, isOwn }: { folder: string; root: string; env: Environment; isOwn: boolean },
): Read<JsonObject> {
  const file = path.join(folder, "brunch.yaml");
  const read = readDocument(content, SCHEMA, { maxBytes: MAX_BYTES });
  if (!read.ok) return Either.left(read.findings.map((finding) => ({ ...finding, file })));
  const { notify, ...given } = read.value as Written & { readonly notify?: unknown };
  // The user's list is for all their repositories, and few have every file on it.
  const copy = given.copy?.filter((name) => !isOwn || existsSync(path.join(root, name)));
  const written = { ...given, ...(copy && { copy }) };
  const findings: FileFinding[] = [];
  const refuse = (at: DocumentPath, finding: FileFinding): void =>
    void findings.push({ ...finding, path: at, file, ...read.locate(at) });
  if (notify !== undefined && !isOwn) refuse(["notify"], notifyInRepository(env));
  completeSettings(written, root, refuse);
  return findings.length > 0 ? Either.left(findings) : Either.right(written);
}
