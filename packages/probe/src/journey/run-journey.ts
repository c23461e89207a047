import { describeStep, type ProbeStep } from "@brunchkit/plan-contract/internal";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { openTab, type Tab } from "../browser/tab.js";
import type { ProbeResult, StepRecord } from "../probe-spec.js";
import type { Cookie } from "./cookies.js";
import type { Journey } from "./journey.js";
import { requestStep } from "./request-step.js";
import { StepFailed } from "./step-failed.js";

/** Of steps that pass. The last step in the browser and one that fails always have theirs. */
const MAX_SCREENSHOTS = 10;

/** Takes the steps in order, as far as the first that fails. A browser is started only if one of them needs it. */
export function runJourney(steps: readonly ProbeStep[], journey: Journey): Effect.Effect<Omit<ProbeResult, "output">> {
  return Effect.gen(function* () {
    const tab = steps.every((step) => "request" in step) ? undefined : yield* openTab(journey);
    const take = stepTaker(journey, tab);
    const deadline = (yield* Clock.currentTimeMillis) + journey.timeouts.journey;
    const late = new StepFailed({ found: `The steps took more than ${journey.timeouts.journey / 1000}s in all.` });
    const lastOnPage = steps.findLastIndex((step) => !("request" in step));
    const records: StepRecord[] = [];
    const common = { stage: "request", steps: records, warning: tab?.warning } as const;

    for (const [index, step] of steps.entries()) {
      const duration = Math.max(0, deadline - (yield* Clock.currentTimeMillis));
      const taken = yield* Effect.either(Effect.timeoutFail(take(step), { duration, onTimeout: () => late }));
      const passed = Either.isRight(taken);
      const onPage = "request" in step ? undefined : tab;
      const hasRoom = records.filter(({ screenshot }) => screenshot).length < MAX_SCREENSHOTS;
      const isShown =
        !passed || index === lastOnPage || (hasRoom && ("open" in step || "see" in step || "gone" in step));
      const screenshot = onPage && isShown ? yield* onPage.screenshot : undefined;
      const says = describeStep(step);
      records.push({ says, passed, criterion: step.criterion, screenshot });
      if (passed) continue;

      const { found, response } = taken.left;
      const name = "request" in step ? `${step.request.method ?? "GET"} ${step.request.path}` : says;
      const message = [`Step ${index + 1} of ${steps.length} failed: ${name}.`, found, ...(tab?.troubles() ?? [])].join(
        " ",
      );
      return {
        ...common,
        verdict: "not-reachable",
        message,
        response,
        page: onPage && (yield* onPage.outline),
      } as const;
    }
    const all = steps.length === 1 ? "The one step passed." : `All ${steps.length} steps passed.`;
    return { ...common, verdict: "reachable", message: [all, ...(tab?.troubles() ?? [])].join(" ") } as const;
  }).pipe(
    Effect.scoped,
    Effect.catchTag("NoBrowser", ({ message }) =>
      Effect.succeed({ verdict: "infra", stage: "browser", message } as const),
    ),
  );
}

/** Requests and pages have the same cookies. Where there is a browser, it holds them. */
function stepTaker(journey: Journey, tab: Tab | undefined): (step: ProbeStep) => Effect.Effect<void, StepFailed> {
  let cookies: readonly Cookie[] = [];
  return (step) =>
    Effect.gen(function* () {
      if (!("request" in step)) return yield* tab?.take(step) ?? Effect.void;
      const before = tab ? yield* tab.cookies : cookies;
      cookies = yield* requestStep(step, journey, before);
      if (tab && cookies !== before) yield* tab.setCookies(cookies);
    });
}
