import { redactSecrets } from "@brunchkit/agent-host/prompt";
import { deleteRef, type GitError, listRefs, moveRef, readRef } from "@brunchkit/git-workspace";
import type { StepEnd } from "@brunchkit/interpreter";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import type * as Scope from "effect/Scope";
import { badEnvironment, type CookError } from "../../cook-error.js";
import { asCookError } from "../../preflight/as-cook-error.js";
import { clip, firstLine } from "../../report/wording.js";
import { aborted } from "../../run/aborted.js";
import { keptRef, unitRef } from "../../run/names.js";
import type { StepResult } from "../../run/step-result.js";
import { doStep } from "../../steps/do-step.js";
import type { Kitchen } from "../../steps/kitchen.js";
import { POSTED } from "../collect.js";
import type { Courier, Reply, Ticket } from "../courier.js";
import { type Order, ORDER_FORMAT, type Receipt } from "../order.js";
import { fetch, forUpTo, type Post, push, readParcel, writeParcel } from "../parcels.js";
import { callsAgent } from "../placement.js";
import { withoutSecrets } from "../../run/without-secrets.js";
import { currentNotes, type Notebook, openNotebook } from "./notebook.js";
import type { Premises } from "./premises.js";
import type { Station } from "./station.js";

/** What a worker does its orders with. */
export interface Workplace extends Premises {
  readonly courier: Courier;
  /** In place of the remote that a ticket names. */
  readonly remote: string | undefined;
  readonly stationFor: (contract: string) => Effect.Effect<Station, CookError, Scope.Scope>;
  /** The prefixes of the refs of orders that have been handed in, oldest first. */
  readonly handedIn: string[];
  /** The remotes that took its last push. */
  readonly writable: Set<string>;
}

/** Fetches an order, does its step, and pushes a receipt. However the step ends, what its agent made is in the receipt. */
export function doOrder(
  place: Workplace,
  ticket: Ticket,
  signal: AbortSignal,
): Effect.Effect<Reply, never, FileSystem> {
  const { name: worker, repository, courier } = place;
  const { env } = repository.program;
  const refusal = ({ message, findings }: CookError): Reply => ({
    status: "refused",
    worker,
    message: clip(redactSecrets(message, env), 2000),
    hint: findings[0]?.hint ?? "Put that right on the worker, or stop it. Then run `brunch resume`.",
  });
  return Effect.gen(function* () {
    if (ticket.format !== ORDER_FORMAT) {
      const message = `It reads orders of format ${ORDER_FORMAT}, and the run writes format ${ticket.format}.`;
      return refusal(badEnvironment("order-format", message, "Install the same release of Brunch on every machine."));
    }
    const post = { repository, runId: ticket.runId, remote: place.remote ?? ticket.remote };
    const refs = unitRef(ticket.runId, `${place.refs}${ticket.order}/`);
    const notebook = yield* openNotebook(courier, ticket, { env, signal });
    const stopped = Effect.as(aborted(signal), `the worker ${worker} was told to stop`);
    const result = yield* Effect.either(
      Effect.raceFirst(
        Effect.locally(perform(place, { post, ticket, refs, notebook }), currentNotes, notebook),
        callsAgent(ticket.step) ? Effect.race(stopped, notebook.untilUnwanted) : stopped,
      ),
    );
    const end =
      Either.isRight(result) && typeof result.right !== "string"
        ? withoutSecrets(result.right, env, "sent")
        : undefined;
    const attempt = yield* readRef(repository, `${refs}attempt`);
    const isBlank = !end && !attempt && notebook.pages.spent.length === 0;
    const isPaidFor = attempt !== undefined || notebook.pages.spent.length > 0;
    const handing = handIn(post, ticket, { ...notebook.pages, worker, end, attempt });
    const again = { schedule: forUpTo(courier.patienceMs), while: () => isPaidFor && !signal.aborted };
    const handed = yield* Effect.either(isBlank ? Effect.succeed("") : Effect.retry(handing, again));
    const kept = Either.isLeft(handed) && attempt !== undefined && keptRef(ticket.runId, attempt);
    if (kept) yield* moveRef(repository, kept, { to: attempt });
    if (attempt) yield* deleteRef(repository, `${refs}attempt`, attempt);
    yield* forget(place, refs);
    if (Either.isLeft(handed)) {
      place.writable.delete(post.remote);
      if (!isPaidFor) return refusal(cannotPush(post, handed.left));
      // A run puts up with any number of refusals while it has another worker, but not of losses, which cost money.
      const where = kept ? `, which is kept in its clone at ${kept}` : "";
      return {
        status: "lost",
        why: `the worker ${worker} could not push its work${where}: ${firstLine(handed.left.message)}`,
      } as const;
    }
    const receipt = handed.right;
    return Either.match(result, {
      onLeft: refusal,
      onRight: (why): Reply => (typeof why === "string" ? { status: "lost", why } : { status: "ended", receipt }),
    });
  }).pipe(Effect.catchTag("GitError", (error) => Effect.succeed(refusal(asCookError(error)))));
}

function perform(
  { repository, stationFor, writable }: Workplace,
  { post, ticket, refs, notebook }: { post: Post; ticket: Ticket; refs: string; notebook: Notebook },
): Effect.Effect<StepEnd<StepResult>, CookError, FileSystem> {
  return Effect.gen(function* () {
    yield* Effect.mapError(fetch(post, POSTED.order(ticket.order), `${refs}order`), ({ message }) =>
      badEnvironment(
        "remote-unreachable",
        `It cannot fetch from ${post.remote}. ${message}`,
        "Every worker must reach the run's remote. If one knows it by another URL, give that worker --remote.",
      ),
    );
    if (callsAgent(ticket.step) && !writable.has(post.remote)) {
      // No agent is paid for work that could not be handed in.
      const trial = new Map([[POSTED.trial(ticket.order), ticket.order]]);
      yield* Effect.mapError(push(post, trial), (error) => cannotPush(post, error));
      writable.add(post.remote);
    }
    const order = yield* readParcel<Order>(repository, ticket.order);
    const { contract, fittings, warnings } = yield* stationFor(order.contract);
    yield* Effect.forEach(warnings, notebook.warn);
    if (callsAgent(order.step)) yield* notebook.report;
    const units = new Map(order.units.map((unit) => [unit.id, unit]));
    const kitchen: Kitchen = {
      ...fittings,
      heldOut: [],
      recorder: { ...notebook, state: { started: contract, units, answers: order.answers } },
      maySpend: notebook.maySpend,
      refOf: () => `${refs}attempt`,
      queue: { tip: () => order.tip, land: () => Effect.dieMessage("Only the process that holds a run lands.") },
    };
    return yield* doStep(kitchen, order);
  }).pipe(Effect.scoped, Effect.mapError(asCookError));
}

const cannotPush = ({ remote }: Post, { message }: GitError): CookError =>
  badEnvironment(
    "remote-refused",
    `It cannot push to ${remote}. ${message}`,
    "Every worker must be able to push refs under refs/brunch/ without being asked for a password. Then run `brunch resume`.",
  );

function handIn(post: Post, { order, unit, step }: Ticket, value: Receipt): Effect.Effect<string, GitError> {
  const parents = value.attempt === undefined ? [] : [value.attempt];
  return Effect.tap(writeParcel(post.repository, { value, parents, message: `${unit}: ${step}` }), (receipt) =>
    push(post, new Map([[POSTED.receipt(order), receipt]])),
  );
}

/** The refs of the latest order stay, so that the next fetch can tell the remote what this clone has. */
function forget({ repository, handedIn }: Workplace, refs: string): Effect.Effect<void> {
  return Effect.suspend(() => dropRefs({ repository }, handedIn.splice(0, handedIn.length, refs)));
}

/** Deletes refs whose commits the remote has. One that stays costs only room. */
export const dropRefs = (
  { repository }: Pick<Premises, "repository">,
  prefixes: readonly string[],
): Effect.Effect<void> =>
  Effect.ignore(
    Effect.gen(function* () {
      for (const prefix of prefixes)
        for (const [ref, at] of yield* listRefs(repository, prefix)) yield* deleteRef(repository, ref, at);
    }),
  );
