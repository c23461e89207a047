import { isUtf8 } from "node:buffer";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { readRegularFile, Refusal, resolveInside, writeInside } from "../work-folder.js";
import { inputOf, OUTPUT_LENGTH, type Tool } from "./tool.js";

const MAX_MIB = 16;
const path = { type: "string", minLength: 1, description: "Relative to the working folder." };

/** Reads a file, or lists a folder. */
export const readTool = (cwd: string): Tool<{ path: string; offset?: number; limit?: number }> => ({
  name: "read",
  description:
    `Read a text file, or list a folder. Past ${OUTPUT_LENGTH} characters the middle is left out: ` +
    "use offset and limit to read a long file in parts.",
  inputSchema: inputOf(
    { path },
    {
      offset: { type: "integer", minimum: 1, description: "The first line to read, counting from 1." },
      limit: { type: "integer", minimum: 1, description: "How many lines to read." },
    },
  ),
  run: ({ path: name, offset = 1, limit = Infinity }) =>
    Effect.gen(function* () {
      const fs = yield* FileSystem;
      const file = yield* resolveInside(cwd, name);
      if ((yield* fs.exists(file)) && (yield* fs.stat(file)).type === "Directory") {
        return (yield* fs.readDirectory(file)).sort().join("\n");
      }
      const bytes = yield* readRegularFile(file, name, MAX_MIB);
      if (bytes.includes(0)) return yield* new Refusal({ message: `${name} is binary, or not UTF-8.` });
      const lines = new TextDecoder().decode(bytes).split(/(?<=\n)/);
      if (offset > lines.length) return yield* new Refusal({ message: `${name} has only ${lines.length} lines.` });
      const part = lines.slice(offset - 1, offset - 1 + limit);
      const text = part.join("");
      const isWhole = part.length === lines.length && text.length <= OUTPUT_LENGTH;
      return isWhole ? text : `[lines ${offset} to ${offset - 1 + part.length} of ${lines.length}]\n${text}`;
    }),
});

/** Creates or replaces a file. */
export const writeTool = (cwd: string): Tool<{ path: string; content: string }> => ({
  name: "write",
  description: "Create a file, and any folders above it, or replace all of one. To change part of a file, use edit.",
  inputSchema: inputOf({ path, content: { type: "string" } }),
  run: ({ path: name, content }) => Effect.as(save(cwd, name, content), `Wrote ${name}.`),
});

/** Replaces one passage of a file, and leaves every other byte as it was. */
export const editTool = (cwd: string): Tool<{ path: string; old: string; new: string }> => ({
  name: "edit",
  description:
    "Replace one passage of a UTF-8 file. `old` must occur exactly once, so include enough of the lines around it. " +
    "Both texts are literal. The file keeps its own line endings.",
  inputSchema: inputOf({ path, old: { type: "string", minLength: 1 }, new: { type: "string" } }),
  run: (input) =>
    Effect.gen(function* () {
      const bytes = yield* readRegularFile(yield* resolveInside(cwd, input.path), input.path, MAX_MIB);
      if (!isUtf8(bytes) || bytes.includes(0)) {
        return yield* new Refusal({ message: `${input.path} is not UTF-8 text, and editing it would corrupt it.` });
      }
      // Unlike TextDecoder, Buffer keeps a byte-order mark.
      yield* save(cwd, input.path, yield* replaceOnce(Buffer.from(bytes).toString("utf8"), input.old, input.new));
      return `Edited ${input.path}.`;
    }),
});

/** A write cannot be cancelled, and none may still be under way when the task is over. */
const save = (cwd: string, name: string, text: string) =>
  Effect.uninterruptible(writeInside(cwd, name, Buffer.from(text)));

/** Replaces the only occurrence of `old`. CRLF and LF match each other, and new lines end as the line they join does. */
function replaceOnce(text: string, old: string, replacement: string): Either.Either<string, Refusal> {
  const haystack = withLineFeeds(text);
  const needle = withLineFeeds(old);
  const found = haystack.indexOf(needle);
  if (found < 0) {
    return Either.left(new Refusal({ message: "`old` is not in the file. Read it again and copy the text exactly." }));
  }
  if (haystack.includes(needle, found + 1)) {
    return Either.left(new Refusal({ message: "`old` occurs more than once. Include more of the lines around it." }));
  }
  const start = advance(text, 0, found);
  const end = advance(text, start, needle.length);
  const nextBreak = text.indexOf("\n", start);
  const lineEnd = text[(nextBreak < 0 ? text.lastIndexOf("\n") : nextBreak) - 1] === "\r" ? "\r\n" : "\n";
  return Either.right(text.slice(0, start) + withLineFeeds(replacement).replaceAll("\n", lineEnd) + text.slice(end));
}

const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** The index that is `count` characters after `from`, where CRLF counts as one. */
function advance(text: string, from: number, count: number): number {
  let index = from;
  for (let left = count; left > 0; left--) index += text.startsWith("\r\n", index) ? 2 : 1;
  return index;
}
