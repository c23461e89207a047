import type { Finding } from "@brunchkit/documents/internal";

/** Something wrong with a PNML file, or something in it that is not read. */
export interface PnmlFinding extends Omit<Finding, "path" | "column"> {
  readonly line: number;
}

const MOST_OF_A_KIND = 50;

/** Gathers findings. One mistake made on every line of a huge file is listed only so often, and then counted. */
export class Findings {
  failed = false;
  readonly #kept: PnmlFinding[] = [];
  readonly #kinds = new Map<string, { count: number; last: PnmlFinding }>();

  error(line: number, code: string, message: string, hint: string): void {
    this.failed = true;
    this.#add({ code, severity: "error", message, hint, line });
  }

  warn(line: number, code: string, message: string): void {
    this.#add({ code, severity: "warning", message, line });
  }

  has(code: string): boolean {
    return this.#kinds.has(code);
  }

  list(): PnmlFinding[] {
    const rest = [...this.#kinds.values()]
      .filter(({ count }) => count > MOST_OF_A_KIND)
      .map(({ count, last }) => ({ ...last, message: `${count - MOST_OF_A_KIND} more like this, the last here.` }));
    return [...this.#kept, ...rest].sort((a, b) => a.line - b.line);
  }

  #add(finding: PnmlFinding): void {
    const count = (this.#kinds.get(finding.code)?.count ?? 0) + 1;
    this.#kinds.set(finding.code, { count, last: finding });
    if (count <= MOST_OF_A_KIND) this.#kept.push(finding);
  }
}

export const quoted = (text: string): string => JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
