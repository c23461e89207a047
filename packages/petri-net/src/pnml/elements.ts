import { SaxesParser } from "saxes";
import type { Findings } from "./finding.js";

/** An XML element, by its local name in lower case. */
export interface Element {
  readonly name: string;
  readonly line: number;
  /** In a namespace that is neither PNML's nor the root's. */
  readonly foreign: boolean;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: Element[];
  text: string;
}

/** Is told of each container as it opens, without children, and of each other child of a container, whole. */
export type Visit = (element: Element, containers: readonly Element[]) => void;

const CONTAINERS = new Set(["pnml", "net", "page"]);
const MAX_DEPTH = 200;

class Refused extends Error {}

/**
 * Streams a document's elements, so that no tree of the whole file is held. Nothing outside the text is read, and no
 * entity is expanded but XML's own. Returns whether the document was read to its end.
 */
export function visitElements(text: string, findings: Findings, visit: Visit): boolean {
  // XML allows nothing before its declaration, but pasted files often start with a blank line.
  const body = text.trimStart();
  if (body === "") {
    findings.error(1, "no-net", "The file is empty.", "Export the net as PNML.");
    return false;
  }
  const skipped = text.slice(0, text.length - body.length).match(/\r\n?|\n/g)?.length ?? 0;
  const parser = new SaxesParser({ xmlns: true, resolvePrefix: () => "undeclared" });
  const containers: Element[] = [];
  const open: Element[] = [];
  let rootSpace: string | undefined;
  let line = 1;

  function refuse(code: string, message: string, hint: string): never {
    findings.error(parser.line + skipped, code, message, hint);
    throw new Refused();
  }
  function addText(more: string): void {
    const element = open.at(-1);
    if (element) element.text += more;
  }

  parser.on("error", ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, "");
    refuse("bad-xml", `This is not well-formed XML: ${cause}`, "Fix it, or export the net again as PNML.");
  });
  parser.on("doctype", (doctype) => {
    if (!/<!(ENTITY|ATTLIST)/.test(doctype)) return;
    const message = "The DOCTYPE declares entities or attribute defaults, which are never expanded.";
    refuse("xml-entities", message, "Write their values in place, and remove the DOCTYPE.");
  });
  // By now the parser has read one character past the name, which may be a line break.
  parser.on("opentagstart", () => (line = parser.line + skipped - (parser.column === 0 ? 1 : 0)));
  parser.on("opentag", ({ local, uri, attributes }) => {
    if (containers.length + open.length >= MAX_DEPTH) {
      refuse("too-deep", `Elements are nested more than ${MAX_DEPTH} deep.`, "Flatten the net's pages.");
    }
    const name = local.toLowerCase();
    if (rootSpace === undefined && name !== "pnml" && name !== "net") {
      refuse("not-pnml", `The root element is <${local}>, not <pnml>.`, "Export the net as PNML.");
    }
    rootSpace ??= uri;
    const foreign = uri !== rootSpace && uri !== "" && !/pnml|^undeclared$/i.test(uri);
    const values = new Map<string, string>();
    for (const each of Object.values(attributes)) {
      if (each.uri === "" || each.uri === uri) values.set(each.local.toLowerCase(), each.value);
    }
    const element: Element = { name, line, foreign, attributes: values, children: [], text: "" };
    if (open.length === 0 && !foreign && CONTAINERS.has(name)) {
      visit(element, containers);
      containers.push(element);
    } else {
      if (name !== "graphics") open.at(-1)?.children.push(element);
      open.push(element);
    }
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const element = open.pop();
    if (!element) containers.pop();
    else if (open.length === 0) visit(element, containers);
  });

  try {
    parser.write(body).close();
    return true;
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}

export const childOf = (element: Element, name: string): Element | undefined =>
  element.children.find((child) => child.name === name && !child.foreign);
