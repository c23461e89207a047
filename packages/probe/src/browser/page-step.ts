import { stripVTControlCharacters } from "node:util";
import type { PageStep } from "@brunchkit/plan-contract/internal";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import * as Option from "effect/Option";
import * as Schedule from "effect/Schedule";
import type { Page } from "playwright-core";
import type { Journey } from "../journey/journey.js";
import { StepFailed } from "../journey/step-failed.js";
import { controlNamed, fieldLabelled, fill, shows, visibleText } from "./on-page.js";
import type { Traffic } from "./traffic.js";

/** A journey, with its browser. */
interface Browsing extends Journey {
  /** The app's, each with its port. */
  readonly hosts: readonly string[];
  readonly page: () => Page;
  readonly traffic: Traffic;
  /** Waits a little for the page's own requests, so that the next step finds what they did. */
  readonly settled: Effect.Effect<unknown>;
}

const MAX_SHOWN = 300;
const HANGS = "The page does not respond. It may still be loading, or a script of its own may be in a loop.";

/** Takes one step in the browser, after which the page must still be the app's. */
export function pageStep(step: PageStep, browsing: Browsing): Effect.Effect<void, StepFailed> {
  const { hosts, page, traffic, settled } = browsing;
  return Effect.gen(function* () {
    const before = traffic.leftFor();
    const acted = yield* Effect.either(act(step, browsing));
    if (!("see" in step || "gone" in step)) yield* settled;
    const leftFor = traffic.leftFor();
    const isOnApp = hosts.includes(new URL(page().url() || "about:blank").host);
    if (!isOnApp && leftFor !== before)
      return yield* new StepFailed({ found: `It leads to ${leftFor}, which is outside the app.` });
    if (Either.isLeft(acted)) {
      const answer = yield* Effect.timeoutOption(
        inBrowser(() => visibleText(page())),
        "3 seconds",
      );
      return yield* Option.isSome(answer) ? acted.left : new StepFailed({ found: HANGS });
    }
    if (!isOnApp) yield* new StepFailed({ found: "It leads to a page that the app did not serve." });
  });
}

function act(step: PageStep, browsing: Browsing): Effect.Effect<void, StepFailed> {
  const { hosts, page, saved } = browsing;
  return Effect.gen(function* () {
    if ("open" in step) {
      const response = yield* inBrowser(() => page().goto(`http://${hosts[0]}${saved.inPath(step.open)}`));
      if (response && response.status() >= 400) yield* new StepFailed({ found: `It answered ${response.status()}.` });
    } else if ("fill" in step) {
      const label = saved.inText(step.fill.label);
      const field = yield* waitFor(browsing, "has no field with that label", () => fieldLabelled(page(), label));
      yield* inBrowser(() => fill(field, saved.inText(step.fill.text)));
    } else if ("click" in step) {
      const name = saved.inText(step.click);
      const control = yield* waitFor(browsing, "has no button, link or other control of that name", () =>
        controlNamed(page(), name),
      );
      yield* inBrowser(() => control.click());
    } else if ("gone" in step) {
      const text = saved.inText(step.gone);
      yield* waitFor(browsing, "still shows that", async () => !shows(await visibleText(page()), text) || undefined);
    } else {
      const text = saved.inText(step.see);
      yield* waitFor(browsing, "does not show that", async () => shows(await visibleText(page()), text) || undefined);
    }
  });
}

/** Looks until it finds something. If it never does, it says what the page shows instead. */
function waitFor<A>(
  { page, saved, timeouts }: Browsing,
  lack: string,
  look: () => Promise<A | undefined>,
): Effect.Effect<A, StepFailed> {
  return Effect.gen(function* () {
    const found = yield* inBrowser(look).pipe(
      Effect.flatMap(Effect.fromNullable),
      Effect.retry(Schedule.spaced("100 millis")),
      Effect.timeout(timeouts.appear),
      Effect.option,
    );
    if (Option.isSome(found)) return found.value;
    const text = yield* Effect.timeoutOption(
      inBrowser(() => visibleText(page())),
      "3 seconds",
    );
    const where = `After ${timeouts.appear / 1000}s, the page at ${new URL(page().url()).pathname}`;
    if (Option.isNone(text)) return yield* new StepFailed({ found: HANGS });
    const shown = saved.hide(text.value).replace(/\s+/g, " ").trim();
    const instead = shown
      ? JSON.stringify(shown.length > MAX_SHOWN ? `${shown.slice(0, MAX_SHOWN)}…` : shown)
      : "no text";
    return yield* new StepFailed({ found: `${where} ${lack}. It shows ${instead}.` });
  });
}

/** The lines of Playwright's log that say why a control could not be used. */
const OBSTACLE =
  /element is not \w+|element is outside[^\n]*|<[^\n]{1,200} intercepts pointer events|did not find some options/;

/** Asks something of the browser. What goes wrong is the step's failure, since a page can hang or crash it. */
export const inBrowser = <A>(ask: () => Promise<A>): Effect.Effect<A, StepFailed> =>
  Effect.tryPromise({
    try: ask,
    catch: (error) => {
      const text = stripVTControlCharacters(error instanceof Error ? error.message : String(error));
      const [first = ""] = text.replace(/^\w+\.\w+: /, "").split("\n");
      const obstacle = OBSTACLE.exec(text)?.[0];
      return new StepFailed({ found: `The browser says: ${(obstacle ?? first).replace(/\.$/, "")}.` });
    },
  });
