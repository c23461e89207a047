import { capFindings, type Finding, MAX_FINDINGS, refusal } from "../finding.js";
import { pathName } from "../quote.js";
import { STRICT, tooDeep, tooMany, unsafeInteger } from "./dialect.js";
import type { Entry, Parsed, Tree } from "./tree.js";

const offset = 0;

/** Reads a value in memory as if it were JSON text, under the same limits. `undefined` counts as left empty. */
export function valueTree(root: unknown): Parsed {
  const findings: Finding[] = [];
  const path: (string | number)[] = [];
  const open = new Set<object>();
  // Shared references count each time they are met, which bounds a small value that unfolds to a vast one.
  let budget = STRICT.values;

  function refuse(finding: () => Finding): Tree {
    if (findings.length <= MAX_FINDINGS) findings.push({ ...finding(), path: [...path] });
    return { kind: "refused", offset };
  }

  const notData = (what: string): Tree =>
    refuse(() =>
      refusal(
        "not-json",
        `The value of ${pathName(path)} ${what}.`,
        "Use only what JSON can hold: plain objects, arrays, strings, finite numbers and booleans.",
      ),
    );

  function convert(value: unknown): Tree {
    budget--;
    if (value === undefined || value === null) return { kind: "scalar", offset, value: null };
    if (typeof value === "string") return { kind: "scalar", offset, value };
    if (typeof value === "number" || typeof value === "boolean") {
      const source = String(value);
      if (typeof value === "number" && !Number.isFinite(value)) return notData(`is ${source}`);
      const unsafe = unsafeInteger(value, source, STRICT);
      return unsafe ? refuse(() => unsafe) : { kind: "scalar", offset, value, source };
    }
    if (typeof value !== "object") return notData(`is a ${typeof value}`);
    if (open.has(value)) return notData("contains itself");
    if (path.length >= STRICT.depth) return refuse(() => tooDeep(STRICT));
    open.add(value);
    const tree = Array.isArray(value)
      ? list(value)
      : isPlain(value)
        ? mapping(value)
        : notData("is not a plain object");
    open.delete(value);
    return tree;
  }

  function under(step: string | number, value: unknown): Tree {
    path.push(step);
    const tree = convert(value);
    path.pop();
    return tree;
  }

  function list(values: readonly unknown[]): Tree {
    const items: Tree[] = [];
    for (let index = 0; index < values.length && budget >= 0; index++) items.push(under(index, values[index]));
    return { kind: "list", offset, items };
  }

  function mapping(value: object): Tree {
    const entries = new Map<string, Entry>();
    for (const [key, each] of Object.entries(value)) {
      if (budget < 0) break;
      entries.set(key, { keyOffset: offset, value: under(key, each) });
    }
    return { kind: "mapping", offset, entries };
  }

  const tree = convert(root);
  if (budget < 0) return { findings: [...capFindings(findings), { ...tooMany(STRICT.values, "values"), path: [] }] };
  return { tree, findings: capFindings(findings) };
}

/** Not compared with `Object.prototype`, which differs for a value from another frame or context. */
function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
