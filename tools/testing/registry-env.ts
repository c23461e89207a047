import { execFileSync } from "node:child_process";

const NETWORK = /^(https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

/** What a scrubbed environment needs to reach this machine's npm registry, for the few tests that install from it. */
export function registryEnv(): Record<string, string> {
  const registry = execFileSync("npm", ["config", "get", "registry"], { encoding: "utf8" }).trim();
  const kept = Object.entries(process.env).filter((entry): entry is [string, string] => NETWORK.test(entry[0]));
  return { ...Object.fromEntries(kept), npm_config_registry: registry };
}
