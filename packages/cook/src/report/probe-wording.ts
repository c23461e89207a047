import type { Probe } from "@brunchkit/plan-contract";

/** A probe in words, for a prompt or a report. */
export function describeProbe(probe: Probe): string {
  const { method = "GET", featurePath, body, expect = {} } = probe;
  const request = `${method} ${featurePath}${body === undefined ? "" : ` with ${body}`}`;
  const includes = expect.includes === undefined ? "" : ` and ${JSON.stringify(expect.includes)} in the body`;
  return `boot ${bootLine(probe).join(" ")}, then ${request}, expecting ${expect.status ?? "a status below 400"}${includes}`;
}

/** A probe's command after its variables, which can change what the command does. */
export const bootLine = ({ boot, env = {} }: Probe): string[] => [
  ...Object.entries(env).map(([name, value]) => `${name}=${value}`),
  ...boot,
];
