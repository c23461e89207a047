import path from "node:path";
import { type Environment, findProgram } from "@brunchkit/sandbox/internal";

/** The browser's program, or why there is none and what to do about it. */
export type FoundBrowser =
  { readonly program: string } | { readonly program?: undefined; readonly problem: string; readonly hint: string };

const ON_PATH = [
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "microsoft-edge",
  "microsoft-edge-stable",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];

/** Finds the Chrome, Chromium or Edge on this machine. If `BRUNCH_BROWSER` is set, no other is looked for. */
export function findBrowser(env: Environment): FoundBrowser {
  const find = (name: string): string | undefined => findProgram(name, { cwd: "/", env });
  const named = env["BRUNCH_BROWSER"];
  const macFolders = ["/Applications", ...(env["HOME"] ? [path.join(env["HOME"], "Applications")] : [])];
  const apps = macFolders.flatMap((folder) => MAC_APPS.map((app) => `${folder}/${app}.app/Contents/MacOS/${app}`));
  const program = (named ? [named] : [...ON_PATH, ...apps]).map(find).find((found) => found !== undefined);
  if (program !== undefined) return { program };
  return named
    ? {
        problem: `BRUNCH_BROWSER names ${named}, which is not a program.`,
        hint: "Set it to the full path of Chrome, Chromium or Edge, or unset it.",
      }
    : {
        problem: "No Chrome, Chromium or Edge was found.",
        hint: "Install one, or set BRUNCH_BROWSER to the full path of its program. Brunch downloads none.",
      };
}
