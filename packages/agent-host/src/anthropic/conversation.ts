import type Anthropic from "@anthropic-ai/sdk";
import { wellFormed } from "../excerpt.js";
import { usageOf } from "./prices.js";

/** Code and logs run denser than prose, and guessing high only hands off a little early. */
const CHARACTERS_PER_TOKEN = 3;

/** A history that can only grow: the model's thinking is bound to all that came before it. */
export class Conversation {
  readonly #messages: Anthropic.MessageParam[] = [];
  #openingTokens: number | undefined;
  #tokens = 0;

  constructor(...opening: readonly string[]) {
    this.say(...opening);
  }

  get messages(): readonly Anthropic.MessageParam[] {
    return this.#messages;
  }

  /** Whether it holds any reply, and so whether a new conversation could be shorter. */
  get hasReplies(): boolean {
    return this.#openingTokens !== undefined;
  }

  /** A prompt that is itself near the limit still gets room to work, or every turn would be a hand-off. */
  isFull(limit: number): boolean {
    return this.#tokens >= Math.max(limit, (this.#openingTokens ?? 0) + limit / 4);
  }

  say(...texts: readonly string[]): void {
    const spoken = texts.filter((text) => text.trim() !== "");
    this.#messages.push({ role: "user", content: spoken.map((text) => ({ type: "text", text: wellFormed(text) })) });
  }

  /** Adds a reply and the answers to its tool calls together, so that no call can be left unanswered. */
  addTurn(reply: Anthropic.Message, answers: Anthropic.ToolResultBlockParam[]): void {
    // The API can produce a blank text block, but refuses to be sent one.
    const content = reply.content.filter((block) => block.type !== "text" || block.text.trim() !== "");
    this.#messages.push({ role: "assistant", content }, { role: "user", content: answers });
    const { inputTokens, outputTokens } = usageOf(reply.usage, undefined);
    this.#openingTokens ??= inputTokens;
    this.#tokens = inputTokens + outputTokens + JSON.stringify(answers).length / CHARACTERS_PER_TOKEN;
  }
}
