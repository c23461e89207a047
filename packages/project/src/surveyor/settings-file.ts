import { statSync } from "node:fs";
import path from "node:path";
import type { JsonObject } from "@brunchkit/agent-host/internal";
import { verbatimText } from "@brunchkit/documents/internal/text";
import type { Settings } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { CookError, type FileFinding } from "../cook-error.js";
import type { Locations } from "../locations.js";
import { parseSettings, requireSettings } from "../settings/read-settings.js";
import { contentIn } from "../settings/settings-content.js";
import { writeSettings } from "../settings/write-settings.js";
import { mergeSettings } from "./merge-settings.js";
import { writtenIn } from "./recipe.js";

/** The user's `brunch.yaml`, which is empty if it is not there. */
export interface SettingsFile {
  readonly file: string;
  readonly text: string;
  readonly written: JsonObject;
  readonly settings: Settings;
}

const orBadInput = Either.mapLeft((findings: readonly FileFinding[]) => new CookError("input", findings));

export function readSettingsFile(locations: Locations): Effect.Effect<SettingsFile, CookError> {
  return Effect.gen(function* () {
    const file = path.join(locations.root, "brunch.yaml");
    const settings = yield* requireSettings(locations);
    const text = verbatimText(yield* orBadInput(contentIn(locations.root)));
    return { file, text, settings, written: yield* orBadInput(writtenIn(text)) };
  });
}

/** Merges a recipe into the file as it is now, since its owner may have edited it while the survey ran. */
export function saveRecipe(locations: Locations, recipe: JsonObject): Effect.Effect<void, CookError> {
  return Effect.gen(function* () {
    const { file, text, written } = yield* readSettingsFile(locations);
    const merged = mergeSettings(text, written, recipe).text;
    yield* orBadInput(parseSettings(merged, locations));
    const mode = statSync(file, { throwIfNoEntry: false })?.mode;
    yield* writeSettings(file, merged, { replace: true, mode });
  });
}
