import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CapabilityError } from "../capability-error.js";

/** Writes a plan's file. One that is there is replaced whole or not at all. `copy` is where else the text can be found. */
export function savePlan(
  file: string,
  text: string | Uint8Array,
  { replace, copy }: { replace: boolean; copy?: string | undefined },
): void {
  let draft: string | undefined;
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    if (!replace || !existsSync(file)) return writeFileSync(file, text, { flag: "wx" });
    const real = realpathSync(file);
    draft = `${real}.${process.pid}.tmp`;
    writeFileSync(draft, text, { mode: statSync(real).mode, flush: true });
    renameSync(draft, real);
  } catch (error) {
    if (draft !== undefined) rmSync(draft, { force: true });
    const hint = copy
      ? `The plan is kept in ${copy}.`
      : "Check that its folder can be written, and that its disk has room.";
    throw new CapabilityError("environment", [
      { code: "cannot-write", severity: "error", message: `Cannot write ${file}: ${(error as Error).message}`, hint },
    ]);
  }
}

/** A file's new text, in the encoding that it had. The text has its byte-order mark already. */
export function encodedLike([first, second]: Uint8Array, text: string): Uint8Array {
  if (first === 0xfe && second === 0xff) return Buffer.from(text, "utf16le").swap16();
  return Buffer.from(text, first === 0xff && second === 0xfe ? "utf16le" : "utf8");
}
