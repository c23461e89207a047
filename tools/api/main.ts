// Writes a report of each library's public API to packages/*/api/. With --check, compares them and writes nothing.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { emitDeclarations } from "./declarations.js";
import { extractReports, type Report } from "./extract.js";
import { findLibraries, type Library } from "./libraries.js";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

const REMEDY = `The public API is not as its reports say. If the change is meant, run \`npm run api\` and commit the reports.
What the released docs show must keep working: see docs/releasing.md.`;

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
const libraries = findLibraries(CHECKOUT);
const reports = makeReports(libraries);
if (!reports) {
  console.error("The libraries do not compile, so their API is not known.");
  process.exit(1);
}

const changed = [...reports, ...orphans(libraries, reports)].filter(({ file, text }) => committed(file) !== text);
if (check && changed.length > 0) {
  changed.forEach(showDiff);
  console.error(REMEDY);
  process.exitCode = 1;
} else {
  changed.forEach(write);
  console.log(`✓ ${reports.length} API reports are up to date.`);
}

function makeReports(libraries: readonly Library[]): Report[] | undefined {
  const parent = path.join(CHECKOUT, ".nx");
  mkdirSync(parent, { recursive: true });
  const scratch = mkdtempSync(path.join(parent, "api-"));
  try {
    return emitDeclarations(CHECKOUT, libraries, scratch) ? extractReports(CHECKOUT, libraries, scratch) : undefined;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** An empty report for each whose entry point is gone. */
function orphans(libraries: readonly Library[], reports: readonly Report[]): Report[] {
  return libraries
    .map(({ folder }) => path.join(folder, "api"))
    .filter((folder) => existsSync(path.join(CHECKOUT, folder)))
    .flatMap((folder) => readdirSync(path.join(CHECKOUT, folder)).map((name) => path.join(folder, name)))
    .filter((file) => file.endsWith(".api.md") && !reports.some((report) => report.file === file))
    .map((file) => ({ file, text: "" }));
}

function committed(file: string): string {
  const place = path.join(CHECKOUT, file);
  return existsSync(place) ? readFileSync(place, "utf8") : "";
}

function showDiff({ file, text }: Report): void {
  const before = existsSync(path.join(CHECKOUT, file)) ? file : "/dev/null";
  const options = { cwd: CHECKOUT, input: text, encoding: "utf8" } as const;
  const { stdout } = spawnSync("git", ["diff", "--no-index", "--no-ext-diff", "--", before, "-"], options);
  console.error(`✗ ${file}\n${stdout.slice(stdout.indexOf("@@"))}`);
}

function write({ file, text }: Report): void {
  const place = path.join(CHECKOUT, file);
  mkdirSync(path.dirname(place), { recursive: true });
  if (text === "") rmSync(place);
  else writeFileSync(place, text);
  console.log(`${text === "" ? "Removed" : "Wrote"} ${file}`);
}
