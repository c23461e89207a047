import { orNothing } from "@brunchkit/documents/internal/or-nothing";

const LONGEST = 4000;

// oxlint-disable-next-line no-control-regex -- colour codes start with the escape character
const COLOUR = /\u001b\[[0-9;?]*[A-Za-z]/g;

/** A runner's text as it would read in any checkout: no colour, relative paths, no frames of the runner's own. */
export function tidy(text: string, checkout: string): string {
  const plain = withRelativePaths(text.replace(COLOUR, ""), checkout)
    .split("\n")
    .filter((line) => !/^\s+at .*(\bnode:|node_modules\/|<anonymous>\)|\(index \d+\))|^Node\.js v\d/.test(line))
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  if (plain.length <= LONGEST) return plain;
  return `${plain.slice(0, LONGEST * 0.6)}\n… (shortened) …\n${plain.slice(-LONGEST * 0.4)}`;
}

/** A reported path from the repository's root, or undefined when it lies outside. */
export const inCheckout = (path: string, checkout: string): string | undefined =>
  path.startsWith(`${checkout}/`) ? path.slice(checkout.length + 1) : undefined;

function withRelativePaths(text: string, checkout: string): string {
  return text
    .replace(/file:\/\/(\/[^\s'"]*)/g, (_, path: string) => orNothing(() => decodeURIComponent(path)) ?? path)
    .replaceAll(`${checkout}/`, "")
    .replaceAll(checkout, ".");
}
