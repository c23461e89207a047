import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { JournalService, Recorder } from "@brunchkit/run-store/internal";
import * as Effect from "effect/Effect";
import type { OrderJournal } from "./worker/order-journal.js";

/**
 * Puts a PNG in the run's folder, by way of the receipt if the step is on a worker, and gives its path from there.
 * It is named for its content, so a page that looks the same is kept once, and a worker chooses no name.
 */
export function keepScreenshot(
  journal: Recorder | OrderJournal | JournalService,
  png: Uint8Array,
): Effect.Effect<string | undefined> {
  const file = `screenshots/${createHash("sha256").update(png).digest("hex").slice(0, 16)}.png`;
  if ("entries" in journal)
    return Effect.as(
      Effect.sync(() => journal.entries.screenshots.push(Buffer.from(png).toString("base64"))),
      file,
    );
  if (!("folder" in journal)) return Effect.dieMessage("This journal has nowhere to keep a screenshot.");
  const target = path.join(journal.folder, file);
  return Effect.tryPromise(() =>
    mkdir(path.dirname(target), { recursive: true }).then(() => writeFile(target, png)),
  ).pipe(
    Effect.as(file),
    Effect.catchAll(({ error }) =>
      Effect.as(journal.warn(`A screenshot could not be kept: ${String(error)}`), undefined),
    ),
  );
}
