/** The protocol has no code for a rate limit, so only the words tell. A bare 429 could be a line number. */
const RATE_LIMITED =
  /(?<![a-z])rate[ _-]?limit(?!er)|too many requests|resource_exhausted|usage[ _]?limit[ _]?(?:reached|exceeded)|hit your (?:usage )?limit|(?:status|code|error|http)\W{1,4}429\b/i;
/** Providers send these as a 429 too, and no wait cures them. */
const OUT_OF_MONEY = /spend(?:ing)?[ _]limit|credit balance|insufficient_quota|API usage limits/i;

/** Whether an agent's error plainly says that it is rate-limited. */
export const isRateLimitError = (code: number, detail: string): boolean =>
  (code === 429 || RATE_LIMITED.test(detail)) && !OUT_OF_MONEY.test(detail);
