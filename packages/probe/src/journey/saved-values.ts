import { PLACEHOLDER } from "@brunchkit/plan-contract/internal";

/** A shorter value, such as the id 1, is no secret, and hiding it would garble every other number. */
const SHORTEST_HIDDEN = 4;

/** What a journey has taken from answers. Any of it may be a secret, so none of it is shown. */
export class SavedValues {
  readonly #values = new Map<string, unknown>();
  /** By each text to hide, what stands in for it. */
  readonly #hidden = new Map<string, string>();
  readonly #mask: (text: string) => string;

  constructor(mask: (text: string) => string = (text) => text) {
    this.#mask = mask;
  }

  save(name: string, value: unknown): void {
    this.#values.set(name, value);
    this.conceal(textOf(value), `{{${name}}}`);
  }

  /** Has `hide` replace a text, also as JSON and a URL spell it. */
  conceal(text: string, standIn: string): void {
    if (text.length < SHORTEST_HIDDEN) return;
    for (const spelling of [text, JSON.stringify(text).slice(1, -1), inUrl(text)]) this.#hidden.set(spelling, standIn);
  }

  /** A text with no saved value, cookie or secret in it. */
  hide(text: string): string {
    const longestFirst = [...this.#hidden].toSorted(([one], [other]) => other.length - one.length);
    // The odd parts are stand-ins, in which a value that happens to be a name is not replaced again.
    let parts = this.#mask(text).split(/(\{\{[\w-]+\}\})/);
    for (const [secret, standIn] of longestFirst)
      parts = parts.flatMap((part, index) =>
        index % 2 === 1 ? part : part.split(secret).flatMap((piece, at) => (at === 0 ? piece : [standIn, piece])),
      );
    return parts.join("");
  }

  /** A text with its saved values put in. */
  inText(text: string, encode: (value: string) => string = (value) => value): string {
    return text.replace(PLACEHOLDER, (whole, escape: string, name: string) => {
      if (escape) return whole.slice(1);
      return this.#values.has(name) ? encode(textOf(this.#values.get(name))) : whole;
    });
  }

  /** The same for a URL path, in which a value stays within its segment. */
  inPath(path: string): string {
    return this.inText(path, inUrl);
  }

  /** The same for JSON. A text that is nothing but a name becomes the value itself, so that a number stays one. */
  inJson(json: unknown): unknown {
    if (Array.isArray(json)) return json.map((item) => this.inJson(item));
    if (typeof json === "object" && json !== null)
      return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, this.inJson(value)]));
    if (typeof json !== "string") return json;
    const [[whole, escape, name = ""] = []] = json.matchAll(PLACEHOLDER);
    return whole === json && !escape && this.#values.has(name) ? this.#values.get(name) : this.inText(json);
  }
}

const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Going through UTF-8 replaces half a surrogate pair, which cannot be encoded. */
const inUrl = (text: string): string => encodeURIComponent(Buffer.from(text).toString());
