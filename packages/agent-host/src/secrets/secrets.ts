import type { Environment } from "@brunchkit/sandbox";

/** Local gateways take a placeholder such as "none" for a key, and hiding that word would garble ordinary text. */
export const SHORTEST_SECRET = 8;

/** The provider's credentials in some environments, longest first so that one inside another is hidden whole. */
export function secretsIn(...environments: readonly Environment[]): string[] {
  return environments
    .flatMap((env) => [
      env["ANTHROPIC_API_KEY"],
      env["ANTHROPIC_AUTH_TOKEN"],
      ...(env["ANTHROPIC_CUSTOM_HEADERS"] ?? "")
        .split("\n")
        .map((line) => /^[^:]*(?:auth|key|token|secret)[^:]*:\s*(?:bearer\s+)?(.*)/i.exec(line)?.[1]),
    ])
    .map((value) => value?.trim() ?? "")
    .filter((value) => value.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

/** A variable that is only named like a credential may hold an ordinary word, which a real key is longer than. */
const SHORTEST_LIKELY_SECRET = 16;

/** The same for an agent that may use any provider: also whatever is named like a key or a token. */
export function likelySecretsIn(...environments: readonly Environment[]): string[] {
  const likely = environments
    .flatMap((env) => Object.entries(env))
    .flatMap(([name, value = ""]) =>
      /(API_?KEY|ACCESS_KEY|TOKEN|SECRET)$|BEARER_TOKEN/i.test(name)
        ? [value.trim()]
        : // Some agents take their whole configuration as JSON in one variable.
          Array.from(value.matchAll(/"api_?key"\s*:\s*"([^"]+)"/gi), ([, key = ""]) => key),
    )
    .filter((value) => value.length >= SHORTEST_LIKELY_SECRET);
  return [...new Set([...secretsIn(...environments), ...likely])].sort((a, b) => b.length - a.length);
}

/** Hides secrets in a text. Do this before cutting the text, or part of a secret may survive. */
export const redact = (text: string, secrets: readonly string[]): string =>
  secrets.reduce((hidden, secret) => hidden.replaceAll(secret, "[redacted]"), text);

/** An environment less the provider's variables, and less any other that holds a copy of a secret. */
export const withoutSecrets = (env: Environment, secrets: readonly string[]): Environment =>
  Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => !name.startsWith("ANTHROPIC_") && !secrets.some((secret) => value?.includes(secret)),
    ),
  );
