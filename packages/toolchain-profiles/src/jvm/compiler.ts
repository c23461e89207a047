import type { Compiler } from "../recipe/compile-faults.js";

/** For `grep -E`: an error of javac or kotlinc, as Maven or Gradle prints it. */
export const ERROR_LINES = String.raw`^(\[ERROR\] |e: )(file://)?/.*\.(java|kt):|^/.*\.java:[0-9]+: error: `;

const UNPARSED = new RegExp(
  [
    "expected$|^illegal (start|character|escape|unicode|line end|underscore|text block)|^reached end of file",
    "^unclosed |^not a statement|^orphaned |^'\\w+' without '|^invalid method declaration|^malformed |^empty character",
    "should be declared in a file named|^(Syntax error|Expecting )",
  ].join("|"),
);

/** javac and kotlinc. Under `-Werror`, the error that names a file comes with no line. */
export const compiler: Compiler = {
  error:
    /^(?:\[ERROR\] |e: |(?=\/.*: error: ))(?:file:\/\/)?(?<path>\/.*?\.(?:java|kt)):(?:\[[\d,]+\]|[\d:]+| \([\d, ]+\):?)? (?:error: )?(?<said>.*)(?:\n.*\n\s*\^$)?(?:\n(?:\[ERROR\] )? +\S.*)*/gm,
  isSyntax: (said) => said.some((each) => UNPARSED.test(each)),
};
