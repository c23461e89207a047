import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { type Check, CHECKOUT, failOn } from "../release.js";

/** Each tarball has the repository's licence and a README of its own. */
export const checkContents: Check = ({ tarballs }) => {
  const licence = textOf(CHECKOUT, "LICENSE");
  failOn(
    tarballs.flatMap(({ unpacked, manifest: { name } }) => [
      ...(licence !== undefined && textOf(unpacked, "LICENSE") === licence
        ? []
        : [`${name} lacks the root's LICENSE. Give it the prepack and postpack scripts that the others have.`]),
      ...(textOf(unpacked, "README.md")?.startsWith(`# ${name}\n`)
        ? []
        : [`${name} needs a README.md that starts with "# ${name}".`]),
    ]),
  );
};

function textOf(folder: string, name: string): string | undefined {
  const file = path.join(folder, name);
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}
