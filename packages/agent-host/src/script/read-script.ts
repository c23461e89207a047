import path from "node:path";
import { schemaFindings } from "@brunchkit/documents";
import {
  type Dialect,
  type DocumentPath,
  type Finding,
  pathName,
  plainValue,
  quote,
  readSource,
  STRICT,
} from "@brunchkit/documents/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { AgentSpecError } from "../agent.js";
import { pathProblem, readRegularFile } from "../work-folder.js";
import { type Action, MAX_MIB, type Script, scriptSchema } from "./script-format.js";

const MAX_SHOWN = 20;

/** A script often repeats one action or one file's text, so it may use anchors and aliases. */
const DIALECT: Dialect = {
  ...STRICT,
  allows: ["yaml-anchor", "yaml-alias", "yaml-tag", "yaml-directive", "unsafe-integer"],
};

/** Reads and checks a script. The error lists its problems, each with its line. */
export const readScript = (file: string): Effect.Effect<Script, AgentSpecError, FileSystem> =>
  Effect.gen(function* () {
    const bytes = yield* Effect.mapError(
      readRegularFile(file, `The script ${file}`, MAX_MIB),
      ({ message }) => new AgentSpecError({ message, hint: "Name a YAML or JSON file, as in script:edits.yaml." }),
    );
    const source = readSource(bytes, DIALECT);
    if (!source.tree || source.findings.length > 0) return yield* invalid(file, source.findings);

    const value = plainValue(source.tree);
    const misshapen = schemaFindings(value, scriptSchema, "the script");
    if (misshapen.length > 0) return yield* invalid(file, source.withPositions(misshapen));

    const script = value as Script;
    const badPaths = yield* Effect.forEach(actionsOf(script), ([where, action]) =>
      pathFindings(action, where, path.dirname(file)),
    );
    return badPaths.flat().length > 0 ? yield* invalid(file, source.withPositions(badPaths.flat())) : script;
  });

const actionsOf = (script: Script): [DocumentPath, Action][] =>
  Object.entries(script.units).flatMap(([unit, roles]) =>
    Object.entries(roles).flatMap(([role, actions]) =>
      actions.map((action, index): [DocumentPath, Action] => [["units", unit, role, index], action]),
    ),
  );

const pathFindings = (action: Action, where: DocumentPath, folder: string) =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    const findings: Finding[] = [];
    const report = (key: string, name: string, problem: string): void => {
      const message = `${pathName([...where, key])}: ${quote(name)} ${problem}.`;
      findings.push({ code: "invalid-path", severity: "error", message, path: [...where, key, name] });
    };
    const { write = {}, append = {}, delete: deleted = [], copy } = action;
    const named = { write: Object.keys(write), append: Object.keys(append), delete: deleted };
    for (const [key, names] of Object.entries(named)) {
      for (const name of names) {
        const problem = /^\.\/?$/.test(path.normalize(name)) ? "names no file" : pathProblem(name);
        if (problem !== undefined) report(key, name, problem);
      }
    }
    if (copy === undefined) return findings;
    const isFolder = yield* Effect.isSuccess(fs.readDirectory(path.join(folder, copy)));
    if (path.isAbsolute(copy) || !isFolder) report("copy", copy, "is not a folder, relative to the script");
    return findings;
  });

function invalid(file: string, findings: readonly Finding[]): AgentSpecError {
  const shown = findings
    .slice(0, MAX_SHOWN)
    .map(({ line, message, hint = "" }) => `line ${line}: ${message} ${hint}`.trim());
  const more = findings.length > MAX_SHOWN ? [`and ${findings.length - MAX_SHOWN} more`] : [];
  return new AgentSpecError({
    message: [`The script ${file} is not valid:`, ...shown, ...more].join("\n  "),
    hint: 'A script is { version: 1, units: { UNIT or "*": { ROLE: [action, ...] } } }; see docs/agents.md.',
  });
}
