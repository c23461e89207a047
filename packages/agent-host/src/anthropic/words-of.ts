import type Anthropic from "@anthropic-ai/sdk";

const cites = (block: Anthropic.ContentBlock | undefined): boolean =>
  block?.type === "text" && (block.citations ?? []).length > 0;

/** What a reply says. The API splits a sentence into blocks where a citation starts and ends. */
export const wordsOf = ({ content }: Anthropic.Message): string =>
  content
    .map((block, index) => {
      if (block.type !== "text") return "";
      const before = content[index - 1];
      const goesOn = before?.type === "text" && (cites(before) || cites(block));
      return goesOn ? block.text : `\n${block.text}`;
    })
    .join("")
    .trim();
