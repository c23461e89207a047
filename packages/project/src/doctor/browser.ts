import type { Plan } from "@brunchkit/plan-contract";
import { opensPage } from "@brunchkit/plan-contract/internal";
import { findBrowser } from "@brunchkit/probe/internal";
import { firstLine, someOf } from "@brunchkit/run-state/internal";
import { runCommand } from "@brunchkit/sandbox";
import type { Environment } from "@brunchkit/sandbox/internal";
import * as Effect from "effect/Effect";
import { badEnvironment, type CookError } from "../cook-error.js";
import { broken, type Check, fine, risky } from "./check.js";

type Epics = Pick<Plan, "epics">;

/** Whether there is a browser. Its lack is an error for a plan that opens a page, and a risk where an agent might have. */
export function browserCheck(plan: Epics | undefined, env: Environment): Effect.Effect<Check> {
  return Effect.match(workingBrowser(env), {
    onSuccess: (version) => fine("browser", version),
    onFailure: ({ problem, hint }) => {
      const need = plan && needOf(plan);
      if (need) return broken("browser", `${need} ${problem}`, hint);
      const message = `${problem} Probes can send requests, and open no page.`;
      const mightOpen = plan?.epics.some(({ probe, reachability }) => reachability && !probe);
      return mightOpen || env["BRUNCH_BROWSER"] ? risky("browser", message, hint) : fine("browser", message);
    },
  });
}

/** Stops a plan that opens a page on a machine that cannot. */
export function requireBrowser(plan: Epics, env: Environment): Effect.Effect<void, CookError> {
  const need = needOf(plan);
  if (!need) return Effect.void;
  return Effect.mapError(workingBrowser(env), ({ problem, hint }) =>
    badEnvironment("no-browser", `${need} ${problem}`, hint),
  );
}

/** Whether a probe can open a page on this machine. */
export const hasBrowser = (env: Environment): Effect.Effect<boolean> => Effect.isSuccess(workingBrowser(env));

function needOf({ epics }: Epics): string | undefined {
  const ids = epics.filter(({ probe }) => opensPage(probe)).map(({ id }) => `"${id}"`);
  return ids.length > 0 ? `The probe of ${someOf(ids)} opens a page, and so needs a browser.` : undefined;
}

/** Its version and program. Being there is not enough: Ubuntu's `chromium-browser` may only say to install a snap. */
function workingBrowser(env: Environment): Effect.Effect<string, { problem: string; hint: string }> {
  const found = findBrowser(env);
  if (found.program === undefined) return Effect.fail(found);
  const { program } = found;
  const unfit = (why: string): { problem: string; hint: string } => ({
    problem: `${program} does not run as a browser: ${firstLine(why) || "it gave no version."}`,
    hint: "Repair it, or set BRUNCH_BROWSER to the full path of a Chrome, Chromium or Edge that runs.",
  });
  return runCommand({ argv: [program, "--version"], cwd: "/", env, timeoutMs: 30_000 }).pipe(
    Effect.mapError(({ message }) => unfit(message)),
    Effect.flatMap(({ exitCode, stdout, stderr }) =>
      exitCode === 0 && /\d+\.\d+\.\d+\.\d+/.test(stdout)
        ? Effect.succeed(`${firstLine(stdout)}, at ${program}`)
        : Effect.fail(unfit(`${stdout} ${stderr}`)),
    ),
  );
}
