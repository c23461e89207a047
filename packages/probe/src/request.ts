import http from "node:http";
import type { RequestStep } from "@brunchkit/plan-contract/internal";
import * as Effect from "effect/Effect";

/** One request to the app. */
export interface Request {
  readonly host: string;
  readonly port: number;
  readonly path: string;
  readonly method: string;
  /** Their names are in lower case. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly body?: string | undefined;
  /** A stream of events never ends, so it is read only until it has this text. */
  readonly until?: string | undefined;
  readonly timeoutMs: number;
}

/** A whole answer, or the reason that there was none, as the end of a sentence. */
export type Answer =
  | { readonly status: number; readonly body: string; readonly headers: http.IncomingHttpHeaders }
  | { readonly status?: undefined; readonly problem: string };

const MAX_BODY = 16 << 20;

/** Sends a request within its deadline. It uses no proxy and follows no redirect, so it never leaves the app. */
export function send({
  host,
  port,
  path,
  method,
  headers: given,
  body,
  until = "",
  timeoutMs,
}: Request): Effect.Effect<Answer> {
  return Effect.async<Answer>((resume) => {
    const headers =
      body === undefined
        ? given
        : { "content-type": typeOf(body), ...given, "content-length": Buffer.byteLength(body) };
    const { pathname, search } = new URL(`http://app${path}`);
    const request = http.request({ host, port, method, headers, path: pathname + search, agent: false });
    const end = (answer: Answer): void => {
      resume(Effect.succeed(answer));
      request.destroy();
    };
    const broke = ({ message }: Error): void => end({ problem: `got no whole answer (${message})` });
    request.on("error", broke).on("response", (response) => {
      const status = response.statusCode ?? 0;
      const endless = response.headers["content-type"]?.startsWith("text/event-stream");
      let text = "";
      const take = (chunk: string): void => {
        text += chunk;
        if (text.length > MAX_BODY || (endless && text.includes(until)))
          end({ status, body: text, headers: response.headers });
      };
      response.setEncoding("utf8").on("error", broke).on("data", take);
      response.on("end", () => end({ status, body: text, headers: response.headers }));
      take("");
    });
    request.end(body);
    return Effect.sync(() => request.destroy());
  }).pipe(
    Effect.timeoutTo({
      duration: timeoutMs,
      onSuccess: (answer): Answer => answer,
      onTimeout: (): Answer => ({ problem: `got no whole answer in ${timeoutMs / 1000}s` }),
    }),
  );
}

/** How an answer differs from what was expected, as the end of a sentence. Undefined if it does not. */
export function mismatchOf(
  answer: { readonly status: number; readonly body: string },
  { status, includes = "" }: RequestStep["expect"] = {},
): string | undefined {
  if (status === undefined && answer.status >= 400) return ", where a status below 400 was expected";
  if (status !== undefined && answer.status !== status) return `, where ${status} was expected`;
  return answer.body.includes(includes) ? undefined : `, without ${JSON.stringify(includes)} in its body`;
}

function typeOf(body: string): string {
  try {
    JSON.parse(body);
    return "application/json";
  } catch {
    return "text/plain; charset=utf-8";
  }
}
