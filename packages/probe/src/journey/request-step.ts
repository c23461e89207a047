import type { RequestStep } from "@brunchkit/plan-contract/internal";
import * as Effect from "effect/Effect";
import { mismatchOf, send } from "../request.js";
import { afterResponse, type Cookie, cookieHeader } from "./cookies.js";
import type { Journey } from "./journey.js";
import type { SavedValues } from "./saved-values.js";
import { StepFailed } from "./step-failed.js";

/** What Node refuses in a header. A saved value could hold it. */
const NOT_IN_HEADER = /[^\t\x20-\x7e\x80-\xff]/;

/** Sends a step's request, checks the answer and saves from it. Gives the cookies as they then are. */
export function requestStep(
  { request, expect = {}, save = {} }: RequestStep,
  { host, port, saved, timeouts }: Journey,
  cookies: readonly Cookie[],
): Effect.Effect<readonly Cookie[], StepFailed> {
  return Effect.gen(function* () {
    const { method = "GET", json } = request;
    const path = saved.inPath(request.path);
    const cookie = cookieHeader(cookies, path);
    const given = Object.entries(request.headers ?? {}).map(
      ([name, value]) => [name.toLowerCase(), saved.inText(value)] as const,
    );
    const headers = { ...(cookie && { cookie }), ...Object.fromEntries(given) };
    const [unfit] = Object.entries(headers).find(([, value]) => NOT_IN_HEADER.test(value)) ?? [];
    if (unfit !== undefined)
      return yield* new StepFailed({ found: `The header ${unfit} would hold a character that no header may.` });
    const body = json === undefined ? request.body && saved.inText(request.body) : JSON.stringify(saved.inJson(json));
    const includes = expect.includes && saved.inText(expect.includes);

    const answer = yield* send({
      host,
      port,
      path,
      method,
      headers,
      body,
      until: includes,
      timeoutMs: timeouts.request,
    });
    if (answer.status === undefined) return yield* new StepFailed({ found: `It ${answer.problem}.` });
    const setCookie = answer.headers["set-cookie"];
    const next = setCookie ? afterResponse(cookies, setCookie, path) : cookies;
    for (const { value } of next) saved.conceal(value, "{{cookie}}");
    // Saving comes first, so that the body of an answer which fails is quoted without those values.
    const unsaved = saveFrom(answer.body, save, saved);
    const fault = mismatchOf(answer, { status: expect.status, includes }) ?? unsaved;
    if (fault === undefined) return next;
    const { location } = answer.headers;
    const redirect = location
      ? ` It redirects to ${location.replace(/\?.*/s, "").slice(0, 200)}, and a request follows no redirect.`
      : "";
    return yield* new StepFailed({ found: `It answered ${answer.status}${fault}.${redirect}`, response: answer });
  });
}

/** Saves what it can, and says what it cannot, as the end of a sentence. */
function saveFrom(body: string, save: Readonly<Record<string, string>>, saved: SavedValues): string | undefined {
  if (Object.keys(save).length === 0) return undefined;
  let json: unknown;
  try {
    json = JSON.parse(body.replace(/^\ufeff/, ""));
  } catch {
    return ", with a body that is not JSON, so nothing can be saved";
  }
  const missing: string[] = [];
  for (const [name, pointer] of Object.entries(save)) {
    const value = valueAt(json, pointer);
    if (value === undefined || value === null) missing.push(pointer);
    else saved.save(name, value);
  }
  return missing.length > 0 ? `, with no value at ${missing.join(" or ")} in its JSON` : undefined;
}

const valueAt = (json: unknown, pointer: string): unknown =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce<unknown>(
      (node, key) => (typeof node === "object" && node ? new Map(Object.entries(node)).get(key) : undefined),
      json,
    );
