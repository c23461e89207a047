import { appendFileSync } from "node:fs";
import { SystemError } from "@effect/platform/Error";
import type { File, FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

/** A process's power, which a test cuts at a write to the journal. */
export interface Mains {
  /** While it is off, no file changes and no program starts, so nothing is tidied up. */
  off: boolean;
  /** How many bytes of a write reach the journal before the cut. Undefined leaves the power on. */
  cutAt: (bytes: Buffer) => number | undefined;
}

/** These go on working. They change nothing, and a search for the nearest folder that exists has to end. */
const READS = /^(read|real|stat|exists|access)/;

/** The real file system, for as long as there is power. */
export function onMains(mains: Mains, real: FileSystem): FileSystem {
  const dead = Effect.fail(new SystemError({ module: "FileSystem", method: "any", reason: "Unknown" }));
  const journal = (file: string, handle: File): File => {
    const writeAll: File["writeAll"] = (bytes) =>
      Effect.suspend(() => {
        const written = mains.off ? 0 : mains.cutAt(Buffer.from(bytes));
        if (written === undefined) return handle.writeAll(bytes);
        mains.off = true;
        appendFileSync(file, bytes.subarray(0, written));
        return dead;
      });
    return Object.assign(Object.create(handle) as File, { writeAll });
  };
  const watched: FileSystem = {
    ...real,
    open: (file, options) =>
      Effect.map(real.open(file, options), (handle) =>
        file.endsWith("journal.jsonl") ? journal(file, handle) : handle,
      ),
  };
  return new Proxy(watched, {
    get(target, name): unknown {
      const method: unknown = Reflect.get(target, name);
      if (typeof method !== "function" || READS.test(String(name))) return method;
      return (...args: unknown[]) =>
        Effect.suspend(() => (mains.off ? dead : (Reflect.apply(method, target, args) as Effect.Effect<unknown>)));
    },
  });
}
