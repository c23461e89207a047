import { printParseErrorCode, visit } from "jsonc-parser";
import type { SourceFile } from "../files/source-file.js";
import { error, Refusal, tooDeep, tooLarge } from "../finding.js";
import { MAX_TOKENS, SPEC_LIMITS } from "../limits.js";
import { type Data, duplicateKey, placesIn, type Value } from "./value.js";

/** Parses JSON, allowing the comments and trailing commas of a file edited by hand. */
export function readJson(source: SourceFile): Data {
  const [text, at] = [source.text(), placesIn(source)];
  const roots: Value[] = [];
  const open: Value[] = [];
  let [key, count] = ["", 0];
  const put = (value: Value): void => {
    if (++count > MAX_TOKENS) throw tooLarge("The file has too many values to read.", { file: source.path });
    const holder = open.at(-1);
    if (holder?.fields) holder.fields.set(key, value);
    else (holder?.items ?? roots).push(value);
    if ((value.items ?? value.fields) && open.push(value) > SPEC_LIMITS.depth) throw tooDeep(at(value.offset));
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => put({ offset, fields: new Map() }),
      onArrayBegin: (offset) => put({ offset, items: [] }),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(name, offset) {
        if (open.at(-1)?.fields?.has(name)) throw duplicateKey(name, at(offset));
        key = name;
      },
      onLiteralValue(value: unknown, offset, length) {
        const written = typeof value === "string" ? value : text.slice(offset, offset + length);
        put(value === null ? { offset } : { offset, text: written });
      },
      onError(code, offset) {
        const fault = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase();
        const hint = "Check the quotes, commas and brackets here and just above.";
        throw new Refusal(error("syntax-error", `This is not valid JSON: ${fault}.`, hint, at(offset)));
      },
    },
    { allowTrailingComma: true },
  );
  return { root: roots[0] ?? { offset: 0 }, at };
}
