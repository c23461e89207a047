import { clip } from "../report/wording.js";

/** Sets text from a plan, a repository, a test or an agent apart from our own words. It cannot close its own block. */
export const data = (name: string, text: string, maxLength = 20_000): string =>
  `<data name="${name}">\n${clip(
    text
      .replace(/^\uFEFF/, "")
      .replaceAll("\r\n", "\n")
      .trimEnd(),
    maxLength,
  ).replace(/<(\/data\s*>)/gi, "<\\$1")}\n</data>`;

/** A prompt's parts as paragraphs, without those that are absent. */
export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
