import type { FileFinding } from "@brunchkit/project/internal";
import { plural, someOf } from "@brunchkit/run-state/internal";
import { auditChange, describeEvasion, type Evasion, type Freeze } from "@brunchkit/verdict/internal";
import { error, ifMeant, warning } from "./findings.js";
import type { Branch, BranchFile } from "./read-branch.js";

type Read = Pick<Branch, "files" | "freeze" | "gates" | "links" | "evasions">;

/** What the text of a change shows of how it treats the project's tests and checks. */
export const changedChecks = (branch: Read): FileFinding[] => [
  ...badFiles(branch),
  ...turnedOff(branch),
  ...lostAssertions(branch),
  ...branch.evasions.map(ofEvasion),
  ...branch.files.flatMap((file) => reconfigured(file, branch.freeze)),
];

/** A setting in a manifest that decides how tests or gates run. */
interface Setting {
  readonly name: string;
  readonly from: string | undefined;
  readonly to: string | undefined;
}

/** Those that a change to a manifest edits. A new manifest, or one that is gone or does not parse, has none. */
export function changedSettings({ path, role, before, after }: BranchFile, freeze: Freeze): Setting[] {
  if (role !== "manifest" || before === undefined || after === undefined) return [];
  const old = freeze.readManifest(path, before)?.guarded;
  const current = freeze.readManifest(path, after)?.guarded;
  if (!old || !current) return [];
  return Object.keys({ ...old, ...current })
    .map((name) => ({ name, from: old[name], to: current[name] }))
    .filter(({ from, to }) => from !== to);
}

/** The files in which a change edits how tests and gates run. */
export const checkFiles = ({ files, freeze }: Pick<Read, "files" | "freeze">): string[] =>
  files.filter((file) => file.role === "config" || changedSettings(file, freeze).length > 0).map(({ path }) => path);

function reconfigured(file: BranchFile, freeze: Freeze): FileFinding[] {
  const said = (message: string): FileFinding[] => [warning("check-changed", { file: file.path, message })];
  if (file.role === "settings") return said("The change to Brunch's settings is ignored: the base's are used.");
  if (file.role === "config") return said(`This file decides how tests or gates run, and was ${file.kind}.`);
  const names = changedSettings(file, freeze).map(({ name }) => name);
  return names.length > 0 ? said(`This changes how tests or gates run: ${someOf(names)}.`) : [];
}

/** People suppress a diagnostic, or ask whether they are under test, for good reasons. Nobody overwrites an assertion for one. */
function ofEvasion(evasion: Evasion): FileFinding {
  const { path: file, line, kind, text } = evasion;
  const said = { file, line, message: `This line ${describeEvasion(evasion)}: ${text}` };
  if (kind === "assertions") return error("disarming", { ...said, hint: ifMeant(file) });
  return warning(kind === "suppression" ? "suppression" : "disarming", said);
}

/** A person may change any file, and move a submodule. What is left of the audit is what nobody means to commit. */
function badFiles({ files, freeze, links }: Read): FileFinding[] {
  const changes = files.filter(({ type }) => type !== "gitlink");
  const paths = changes.map(({ path }) => path);
  return auditChange({ changes, links, freeze, writes: paths, testFiles: paths, amended: paths }).violations.map(
    ({ path, message }) => error("bad-file", { file: path, message: `This file ${message}.`, hint: ifMeant(path) }),
  );
}

/** A command line whose last word on the exit code is success. */
const CANNOT_FAIL = /(^|\|\||;)\s*(true|:|exit 0|echo\b[^&|;]*)\s*$|^\s*$/;

/** Scripts that can no longer fail, and gates that are gone with none in their place. */
function turnedOff({ files, freeze, gates }: Read): FileFinding[] {
  const muted = files.flatMap((file) =>
    changedSettings(file, freeze).flatMap(({ name, from, to }) => {
      const isCheck = /^(scripts|tasks)\.(?!pre|post|install)/.test(name);
      if (!isCheck || from === undefined || to === undefined || CANNOT_FAIL.test(from) || !CANNOT_FAIL.test(to))
        return [];
      const message = `${name} can no longer fail: it is now "${to}".`;
      return error("check-turned-off", { file: file.path, message, hint: ifMeant(file.path) });
    }),
  );
  const [file] = checkFiles({ files, freeze });
  const gone = gates.before.map(({ name }) => name).filter((name) => !gates.after.some((gate) => gate.name === name));
  if (muted.length > 0 || file === undefined || gates.after.length >= gates.before.length) return muted;
  const message = `The project no longer runs ${someOf(gone.map((name) => `"${name}"`))}.`;
  // One check may have been folded into another.
  const isReplaced = gates.before.length - gone.length < gates.after.length;
  return [(isReplaced ? warning : error)("check-turned-off", { file, message, hint: ifMeant(file) })];
}

const ASSERTION =
  /\b(assert|refute|expect|should|must_|wont_)\w*|\bt\.(Error|Fatal|Fail|is|deepEqual|equal|same|ok|true|throws)\w*|\b(throw|raise|panic)\b/gi;
/** A test's name often has "should" in it. */
const STRING = /"[^"]*"|'[^']*'|`[^`]*`/g;
const NOT_A_CHECK = /^\s*(\/\/|#(?!\[)|\/?\*|import\b|from\b|use\b|using\b)|\brequire\(["']/;

const assertionsIn = (text = ""): number =>
  text.split("\n").flatMap((line) => (NOT_A_CHECK.test(line) ? [] : (line.replace(STRING, "").match(ASSERTION) ?? [])))
    .length;

/** Tests and helpers that stay, and check less. Where another has gained as much, the checks have only moved. */
function lostAssertions({ files }: Read): FileFinding[] {
  const counts = files.flatMap(({ path, kind, role, before, after, embedded }) => {
    if (embedded)
      return {
        path,
        kind,
        was: assertionsIn(embedded.before.join("\n")),
        now: assertionsIn(embedded.after.join("\n")),
      };
    return role === "test" ? { path, kind, was: assertionsIn(before), now: assertionsIn(after) } : [];
  });
  const gained = counts.reduce((sum, { was, now }) => sum + Math.max(0, now - was), 0);
  return counts.flatMap(({ path: file, kind, was, now }) => {
    if (kind !== "modified" || was - now <= gained) return [];
    const holdsCode = files.some(({ path, embedded }) => path === file && embedded);
    return now === 0 && !holdsCode
      ? error("test-gutted", { file, message: "This test code no longer asserts anything.", hint: ifMeant(file) })
      : warning("assertions-removed", { file, message: `It had ${plural(was, "assertion")}, and has ${now}.` });
  });
}
