import { type GivenResult, parseResult } from "../program/task-files.js";

/** The word after a code block's language that says the block is the result. */
export const RESULT_MARK = "brunch-result";

const NAME = "The code block in the agent's last message";

/**
 * The result in the last message of an agent that wrote no file. A marked block always counts. Unmarked JSON that
 * ends the message counts only where a result is `expected`, since a writer may well end by showing some JSON.
 */
export function fencedResult(message: string, expected: boolean, secrets: readonly string[]): GivenResult {
  const text = message.trim();
  const blocks = blocksIn(text);
  const marked = blocks.findLast(({ info }) => info.includes(RESULT_MARK));
  if (marked) return parseResult(marked.lines.join("\n"), NAME, secrets);
  if (!expected) return {};
  const last = blocks.at(-1);
  if (last && text.endsWith(last.fence) && /^(json)?$/i.test(last.info)) {
    return parseResult(last.lines.join("\n"), NAME, secrets);
  }
  return text.startsWith("{") ? parseResult(text, "The agent's last message", secrets) : {};
}

interface Block {
  readonly fence: string;
  readonly info: string;
  readonly lines: string[];
}

function blocksIn(text: string): Block[] {
  const closed: Block[] = [];
  let open: Block | undefined;
  for (const line of text.split("\n")) {
    const [, fence, info = ""] = /^(`{3,})([^`]*)$/.exec(line.trim()) ?? [];
    if (open && fence?.startsWith(open.fence) && info === "") {
      closed.push(open);
      open = undefined;
    } else if (open) open.lines.push(line);
    else if (fence) open = { fence, info: info.trim(), lines: [] };
  }
  return closed;
}
