import type { PageStep } from "@brunchkit/plan-contract/internal";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";
import type * as Scope from "effect/Scope";
import type { Page } from "playwright-core";
import type { Cookie } from "../journey/cookies.js";
import type { Journey } from "../journey/journey.js";
import { NoBrowser, type StepFailed } from "../journey/step-failed.js";
import { appHosts, launchBrowser } from "./launch.js";
import { visibleText } from "./on-page.js";
import { inBrowser, pageStep } from "./page-step.js";
import { watchTraffic } from "./traffic.js";

/** A browser, at the page that a journey has come to. */
export interface Tab {
  readonly take: (step: PageStep) => Effect.Effect<void, StepFailed>;
  readonly cookies: Effect.Effect<readonly Cookie[], StepFailed>;
  readonly setCookies: (cookies: readonly Cookie[]) => Effect.Effect<void, StepFailed>;
  /** These two are undefined for a page that hangs or has crashed. */
  readonly screenshot: Effect.Effect<Uint8Array | undefined>;
  readonly outline: Effect.Effect<string | undefined>;
  readonly troubles: () => string[];
  readonly warning: string | undefined;
}

const VIEWPORT = { width: 1280, height: 720 };
/** A screenshot shows a long page down to here. */
const MAX_HEIGHT = 2000;
/** How long a page's own requests are waited for after a step. Some are never answered. */
const SETTLE = "2 seconds";

/** Starts a browser with one empty page. Closing the scope ends it. */
export function openTab(journey: Journey): Effect.Effect<Tab, NoBrowser, Scope.Scope> {
  return Effect.gen(function* () {
    const { host, port, saved, timeouts } = journey;
    const { browser, warning } = yield* launchBrowser(journey);
    const [domain = host] = appHosts(host);
    const hosts = appHosts(host).map((name) => `${name}:${port}`);
    const { context, traffic, first } = yield* inBrowser(async () => {
      const context = await browser.newContext({ viewport: VIEWPORT, acceptDownloads: false, locale: "en-US" });
      context.setDefaultTimeout(timeouts.appear);
      context.setDefaultNavigationTimeout(timeouts.request);
      // Whoever clicked "Delete" would answer "Are you sure?" with yes.
      context.on("dialog", (dialog) => void dialog.accept().catch(() => undefined));
      const traffic = watchTraffic(context, hosts, (text) => saved.hide(text));
      return { context, traffic, first: await context.newPage() };
    }).pipe(
      Effect.timeout("1 minute"),
      Effect.mapError(
        (error) =>
          new NoBrowser({ message: `The browser opened no page. ${"found" in error ? error.found : error.message}` }),
      ),
    );
    // A link may open a new tab, and a person would go on there.
    const page = (): Page => context.pages().at(-1) ?? first;
    const cookies = Effect.tap(
      inBrowser(() => context.cookies()),
      (all) => all.forEach(({ value }) => saved.conceal(value, "{{cookie}}")),
    );
    const settled = Effect.sync(traffic.isBusy).pipe(
      Effect.delay("100 millis"),
      Effect.repeat({ while: (isBusy) => isBusy, schedule: Schedule.forever }),
      Effect.timeoutOption(SETTLE),
    );
    const ifAnswered = <A>(ask: () => Promise<A>): Effect.Effect<A | undefined> =>
      cookies.pipe(
        Effect.zipRight(inBrowser(ask)),
        Effect.timeout(Math.max(timeouts.appear, 5000)),
        Effect.orElseSucceed(() => undefined),
      );
    return {
      take: (step) => pageStep(step, { ...journey, hosts, page, traffic, settled }),
      cookies,
      setCookies: (all) =>
        inBrowser(async () => {
          await context.clearCookies();
          await context.addCookies(all.map((cookie) => ({ domain, ...cookie })));
        }),
      screenshot: ifAnswered(() => screenshotOf(page(), (text) => saved.hide(text) !== text)),
      outline: ifAnswered(() => page().locator("body").ariaSnapshot()),
      troubles: traffic.troubles,
      warning,
    };
  });
}

/** Each text and field that holds a secret is covered. */
async function screenshotOf(page: Page, isSecret: (text: string) => boolean): Promise<Uint8Array> {
  const lines = (await visibleText(page)).split(/[\n\t]/).filter(isSecret);
  const fields = page.locator("input, textarea");
  const values = await fields.evaluateAll((all: object[]) => all.map((field) => (field as { value: string }).value));
  const mask = [
    // A word is in one element more surely than its line is.
    ...[
      ...new Set(lines.flatMap((line) => (line.split(" ").some(isSecret) ? line.split(" ").filter(isSecret) : line))),
    ].map((text) => page.getByText(text)),
    ...values.flatMap((value, index) => (isSecret(value) ? fields.nth(index) : [])),
  ];
  const clip = { x: 0, y: 0, width: VIEWPORT.width, height: MAX_HEIGHT };
  return page.screenshot({ mask, maskColor: "#444", fullPage: true, clip, animations: "disabled" });
}
