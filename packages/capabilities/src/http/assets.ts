import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { CapabilityError } from "../capability-error.js";

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** The page's files, by their routes. They are read once, so no request ever names a path on disk. */
export function readAssets(folder: string): ReadonlyMap<string, { readonly type: string; readonly bytes: Buffer }> {
  if (!existsSync(path.join(folder, "index.html")))
    throw new CapabilityError("environment", [
      {
        code: "no-page",
        severity: "error",
        message: `There is no index.html in ${folder}.`,
        hint: "Install Brunch again.",
      },
    ]);
  return new Map(
    readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) => {
      const type = TYPES[path.extname(name)];
      return type ? [[name, { type, bytes: readFileSync(path.join(folder, name)) }] as const] : [];
    }),
  );
}
