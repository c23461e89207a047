import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { isObject, listOf, stringsOf, textOf } from "./parsed-data.js";

/** The root of an XML document. Undefined when the text is cut short or malformed. */
export function parseXml(text: string): Element | undefined {
  const [root, another] = orNothing(() => rootsOf(text)) ?? [];
  return another === undefined ? root : undefined;
}

/** An element, without its comments. `text` is what stands directly in it. */
export interface Element {
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly Element[];
  readonly text: string;
}

/** The elements at a path of tags below an element, such as "build/plugins/plugin". */
export const elementsAt = (element: Element | undefined, path: string): Element[] =>
  path
    .split("/")
    .reduce(
      (found, tag) => found.flatMap(({ children }) => children.filter((each) => each.tag === tag)),
      element ? [element] : [],
    );

/** The trimmed text of the first element at a path; else "". */
export const textAt = (element: Element | undefined, path: string): string =>
  elementsAt(element, path)[0]?.text.trim() ?? "";

/** An element and everything in it, at any depth. */
export const descendants = (element: Element): Element[] => [element, ...element.children.flatMap(descendants)];

/** An element as text that layout and comments do not change, less the elements that `omit` picks. */
export function canonicalXml(element: Element, omit: (each: Element) => boolean = () => false): string {
  const attributes = [...element.attributes].map(([name, value]) => ` ${name}=${JSON.stringify(value)}`).sort();
  const inner = element.children.filter((each) => !omit(each)).map((each) => canonicalXml(each, omit));
  return `<${element.tag}${attributes.join("")}>${element.text.trim()}${inner.join("")}</>`;
}

// With entities left alone, a DOCTYPE can neither name a file nor blow up in memory.
const OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  ignoreDeclaration: true,
  ignorePiTags: true,
  processEntities: false,
  parseTagValue: false,
  trimValues: false,
  cdataPropName: "#cdata",
};

function rootsOf(text: string): Element[] {
  // To JavaScript, a byte-order mark is white space.
  const xml = text.trimStart();
  // The parser alone would close the tags of a report that was cut short.
  return XMLValidator.validate(xml) === true ? elementsOf(new XMLParser(OPTIONS).parse(xml)) : [];
}

const elementsOf = (nodes: unknown): Element[] =>
  listOf(nodes)
    .filter(isObject)
    .flatMap((node) => {
      const tag = Object.keys(node).find((key) => !/^[#:]/.test(key));
      if (tag === undefined) return [];
      const attributes = new Map([...stringsOf(node[":@"])].map(([key, value]) => [key, decoded(value)]));
      return [{ tag, attributes, children: elementsOf(node[tag]), text: textIn(node[tag], decoded) }];
    });

const textIn = (nodes: unknown, decode: (text: string) => string): string =>
  listOf(nodes)
    .filter(isObject)
    .map((node) => decode(textOf(node["#text"])) + textIn(node["#cdata"], (text) => text))
    .join("");

const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

const decoded = (text: string): string =>
  text.replace(/&(lt|gt|amp|quot|apos|#\d+|#x[\da-fA-F]+);/g, (whole, name: string) => {
    const code = Number(name.replace("#", "0"));
    return ENTITIES[name] ?? (code <= 0x10ffff ? String.fromCodePoint(code) : whole);
  });
