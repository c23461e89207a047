import type { Environment } from "@brunchkit/sandbox/internal";

/** Where an agent was asked for, and its limits. */
export interface AgentOptions extends Partial<LoopLimits> {
  /** The user's folder, against which paths in the agent's spec are resolved. */
  readonly cwd: string;
  /** The user's environment: the only source of `PATH`, credentials and the provider's address. */
  readonly env: Environment;
  /** By model id. An entry replaces the built-in one. */
  readonly prices?: Readonly<Record<string, Price>> | undefined;
  /** How long an ACP agent may take to open a session. Two minutes by default. */
  readonly startTimeoutMs?: number | undefined;
}

/** US dollars per million tokens. */
export interface Price {
  readonly input: number;
  readonly output: number;
  /** 1.25 times `input` by default. */
  readonly cacheWrite?: number;
  /** A tenth of `input` by default, which overstates the cost of a model whose cache reads are cheaper. */
  readonly cacheRead?: number;
}

/** What bounds one task of the built-in loop, besides its deadline. The waits for a rate limit hold for every back end. */
export interface LoopLimits {
  /** Replies from the model. */
  readonly maxTurns: number;
  /** The size at which a conversation is handed off to a new one. */
  readonly handOffTokens: number;
  /** Times that one request is sent again after a fault of the provider or the network. */
  readonly maxRequestRetries: number;
  /** The wait before the first retry, which doubles each time, and the gap between tasks that return from a pause. */
  readonly retryDelayMs: number;
  /** The longest wait that a `retry-after` header can ask for, except on a rate limit. */
  readonly maxRetryAfterMs: number;
  /** How long one unbroken rate limit is waited for. */
  readonly maxRateLimitWaitMs: number;
  /** The silence after which a request counts as dropped. */
  readonly idleTimeoutMs: number;
}

/** The limits, with a default for each that is not given. */
export const loopLimits = (given: Partial<LoopLimits>): LoopLimits => ({
  maxTurns: given.maxTurns ?? 200,
  // Leaves room for one more reply in a window of 200,000 tokens, so a gateway need not tell us the model's own.
  handOffTokens: given.handOffTokens ?? 150_000,
  maxRequestRetries: given.maxRequestRetries ?? 8,
  retryDelayMs: given.retryDelayMs ?? 1000,
  maxRetryAfterMs: given.maxRetryAfterMs ?? 300_000,
  maxRateLimitWaitMs: given.maxRateLimitWaitMs ?? 6 * 3_600_000,
  idleTimeoutMs: given.idleTimeoutMs ?? 180_000,
});
