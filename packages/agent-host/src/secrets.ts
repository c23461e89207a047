import type { Environment } from "@brunchkit/sandbox";

/** Local gateways take a placeholder such as "none" for a key, and hiding that word would garble ordinary text. */
const SHORTEST_SECRET = 8;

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
