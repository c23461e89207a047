/** A count and its noun, such as "1 slice" or "1200 slices". */
export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : nouns}`;

/** As `plural`, with thousands separators. */
export const counted = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${count.toLocaleString("en-US")} ${count === 1 ? noun : nouns}`;

/** An amount to the cent, such as "$1.50". */
export const dollars = (usd: number): string => `$${usd.toFixed(2)}`;

/** The first few of a list, and how many more there are. */
export const someOf = (items: readonly string[], most = 5): string =>
  items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");

type Part = string | false | undefined;

/** The parts that there are, each on its own line. */
export const lines = (...parts: readonly Part[]): string => parts.filter(Boolean).join("\n");

/** The parts that there are, as paragraphs. */
export const paragraphs = (...parts: readonly Part[]): string => parts.filter(Boolean).join("\n\n");
