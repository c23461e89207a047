/** How to boot the app and reach an epic's feature: by one request or, from version 2, by a journey. */
export type Probe = OneRequest | Journey;

interface Boot {
  readonly boot: readonly string[];
  readonly readyPath: string;
  readonly env?: Readonly<Record<string, string>>;
}

interface OneRequest extends Boot {
  readonly featurePath: string;
  readonly method?: string;
  readonly body?: string;
  readonly expect?: Expected;
  readonly steps?: undefined;
}

interface Journey extends Boot {
  readonly steps: readonly ProbeStep[];
  readonly featurePath?: undefined;
}

/** What a response must be. By default, it has any status below 400. */
interface Expected {
  readonly status?: number | undefined;
  readonly includes?: string | undefined;
}

/** One step of a journey. Its texts may hold saved values, as `{{name}}`. */
export type ProbeStep = (RequestStep | PageStep) & {
  /** The id of the criterion that it shows. */
  readonly criterion?: string | undefined;
};

/** An HTTP request to the app. */
export interface RequestStep {
  readonly request: {
    readonly method?: string | undefined;
    readonly path: string;
    readonly headers?: Readonly<Record<string, string>> | undefined;
    readonly json?: unknown;
    readonly body?: string | undefined;
  };
  readonly expect?: Expected | undefined;
  /** By name, a JSON Pointer into the answer. */
  readonly save?: Readonly<Record<string, string>> | undefined;
}

/** A step in a browser. */
export type PageStep =
  | { readonly open: string }
  | { readonly fill: { readonly label: string; readonly text: string } }
  | { readonly click: string }
  | { readonly see: string }
  | { readonly gone: string };

/** Whether a probe has a step in a browser. */
export const opensPage = (probe: Probe | undefined): boolean => probe?.steps?.some((step) => "open" in step) ?? false;

/** A saved value's place in a text. A backslash before it keeps the braces as they are. */
export const PLACEHOLDER = /(\\?)\{\{\s*([A-Za-z_][\w-]*)\s*\}\}/g;

/** A step in words, as it is written: saved values appear by name, and other headers without their values. */
export function describeStep(step: ProbeStep): string {
  const quoted = JSON.stringify;
  if ("open" in step) return `open ${step.open}`;
  if ("fill" in step) return `fill ${quoted(step.fill.label)} with ${quoted(step.fill.text)}`;
  if ("click" in step) return `click ${quoted(step.click)}`;
  if ("see" in step) return `see ${quoted(step.see)}`;
  if ("gone" in step) return `see that ${quoted(step.gone)} is gone`;
  const { request, expect = {}, save = {} } = step;
  const { method = "GET", path, headers = {}, json, body = json === undefined ? undefined : quoted(json) } = request;
  const sent = Object.entries(headers).map(([name, value]) =>
    value.search(PLACEHOLDER) >= 0 ? `${name}: ${value}` : name,
  );
  return [
    `${method} ${path}`,
    sent.length > 0 ? ` (headers: ${sent.join(", ")})` : "",
    body === undefined ? "" : ` with ${body}`,
    `, expecting ${expect.status ?? "a status below 400"}`,
    expect.includes === undefined ? "" : ` and ${quoted(expect.includes)} in the body`,
    ...Object.entries(save).map(([name, pointer]) => `, saving ${pointer || "the answer"} as {{${name}}}`),
  ].join("");
}
