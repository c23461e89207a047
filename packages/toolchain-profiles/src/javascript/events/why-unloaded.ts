import { parseSource } from "../config/parse-source.js";

/** How V8, Babel, esbuild, SWC and TypeScript say that some file does not parse. */
const UNPARSED = /SyntaxError|Syntax Error|Transform failed|\bTS(1\d{3}|2451)\b|ERR_INVALID_TYPESCRIPT_SYNTAX/;

/** V8 calls these a SyntaxError too, though they are about another module. */
const UNLINKED = /does not provide an export named|Named export .* not found|conflicting star exports/;

/**
 * Whether a test file that did not load is itself unsound. A loader often does not say which file it could not parse,
 * so the test's own text is parsed here. `message` has paths from the repository root.
 */
export function whyUnloaded(file: string, source: string, message: string): "syntax" | "load" {
  if (UNPARSED.test(message) && !parseSource(file, source)) return "syntax";
  const lines = message.split("\n");
  // What is valid in some dialect may not be in this project's: `import` in CommonJS, say, or JSX.
  const isShown = lines[0]?.replace(/:\d+$/, "") === file && /^SyntaxError/m.test(message) && !UNLINKED.test(message);
  const isUnknown = lines.some((line) => line.includes("Unknown file extension") && line.endsWith(` for ${file}`));
  const firstFrame = lines.find((line) => /^\s+at /.test(line)) ?? "";
  const isCommonJs = /is not defined in ES module scope/.test(message) && firstFrame.includes(` ${file}:`);
  return isShown || isUnknown || isCommonJs ? "syntax" : "load";
}
