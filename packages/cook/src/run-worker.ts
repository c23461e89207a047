import { serveOrders, type WorkerOptions } from "@brunchkit/workers/internal";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import { openServices } from "./run/services.js";
import { doWorkerStep } from "./steps/do-step.js";
import { Verifier } from "./work/verifier.js";

/** Does steps of other processes' runs in a clone, until its signal aborts. Rejects with a `CookError`. */
export const runWorker = (options: WorkerOptions): Promise<void> =>
  serveOrders(options, (parts) =>
    Effect.map(openServices(parts), ({ config, services }) => ({
      verifier: Context.get(services, Verifier),
      doStep: (request) => Effect.provide(doWorkerStep(config, request), services),
    })),
  );
