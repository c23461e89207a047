import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import { Ajv } from "ajv";
import * as Effect from "effect/Effect";
import { type Document, isNode, LineCounter, parseDocument } from "yaml";
import { AgentSpecError } from "../agent.js";
import { type SchemaProblem, schemaProblems } from "../schema-problems.js";
import { decodeText, pathProblem, readRegularFile } from "../work-folder.js";
import { type Action, MAX_MIB, type Script, scriptSchema } from "./script-format.js";

const MAX_SHOWN = 20;

/** Reads and checks a script. The error lists its problems, each with its line. */
export const readScript = (file: string): Effect.Effect<Script, AgentSpecError, FileSystem> =>
  Effect.gen(function* () {
    const bytes = yield* Effect.mapError(
      readRegularFile(file, `The script ${file}`, MAX_MIB),
      ({ message }) => new AgentSpecError({ message, hint: "Name a YAML or JSON file, as in script:edits.yaml." }),
    );
    const text = decodeText(bytes);
    if (text === undefined) return yield* invalid(file, ["it is not UTF-8 text"]);

    const lineCounter = new LineCounter();
    const at = (offset: number, message: string): string => `line ${lineCounter.linePos(offset).line}: ${message}`;
    // Keys stay as typed, so that the unit 1.10 is not 1.1.
    const document = parseDocument(text, { lineCounter, stringKeys: true, prettyErrors: false });
    const syntax = [...document.errors, ...document.warnings].map(({ pos, message }) => at(pos[0], message));
    if (syntax.length > 0) return yield* invalid(file, syntax);
    const value = yield* Effect.try({
      try: (): unknown => document.toJS(),
      catch: (error) => invalid(file, [(error as Error).message]),
    });

    const refuse = (problems: readonly SchemaProblem[]): AgentSpecError =>
      invalid(
        file,
        problems.map((problem) => at(offsetOf(document, problem.path), problem.message)),
      );
    const isScript = new Ajv({ allErrors: true, verbose: true, validateSchema: false }).compile<Script>(scriptSchema);
    if (!isScript(value)) return yield* refuse(schemaProblems(isScript.errors, "the script"));
    const problems = yield* Effect.forEach(actionsOf(value), ([where, action]) =>
      actionProblems(action, where, path.dirname(file)),
    );
    return problems.flat().length > 0 ? yield* refuse(problems.flat()) : value;
  });

const actionsOf = (script: Script): [string[], Action][] =>
  Object.entries(script.units).flatMap(([unit, roles]) =>
    Object.entries(roles).flatMap(([role, actions]) =>
      actions.map((action, index): [string[], Action] => [["units", unit, role, String(index)], action]),
    ),
  );

const actionProblems = (action: Action, where: readonly string[], folder: string) =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    const problems: SchemaProblem[] = [];
    const report = (key: string, name: string, problem: string): void => {
      problems.push({ path: [...where, key, name], message: `${[...where, key].join(".")}: "${name}" ${problem}` });
    };
    const { write = {}, append = {}, delete: deleted = [], copy } = action;
    const named = { write: Object.keys(write), append: Object.keys(append), delete: deleted };
    for (const [key, names] of Object.entries(named)) {
      for (const name of names) {
        const problem = /^\.\/?$/.test(path.normalize(name)) ? "names no file" : pathProblem(name);
        if (problem !== undefined) report(key, name, problem);
      }
    }
    if (copy === undefined) return problems;
    const isFolder = yield* Effect.isSuccess(fs.readDirectory(path.join(folder, copy)));
    if (path.isAbsolute(copy) || !isFolder) report("copy", copy, "is not a folder, relative to the script");
    return problems;
  });

/** Where the value at `keys` starts, or failing that the nearest value around it. */
function offsetOf(document: Document, keys: readonly string[]): number {
  if (keys.length === 0) return 0;
  const node = document.getIn(keys, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, keys.slice(0, -1));
}

function invalid(file: string, problems: readonly string[]): AgentSpecError {
  const more = problems.length > MAX_SHOWN ? [`and ${problems.length - MAX_SHOWN} more`] : [];
  return new AgentSpecError({
    message: [`The script ${file} is not valid:`, ...problems.slice(0, MAX_SHOWN), ...more].join("\n  "),
    hint: 'A script is { version: 1, units: { UNIT or "*": { ROLE: [action, ...] } } }; see docs/agents.md.',
  });
}
