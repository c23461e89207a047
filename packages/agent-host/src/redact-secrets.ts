import type { Environment } from "@brunchkit/sandbox";
import { likelySecretsIn, redact } from "./secrets.js";

/** Hides the secrets of an environment in a text. */
export const redactSecrets = (text: string, env: Environment): string => redact(text, likelySecretsIn(env));
