import path from "node:path";
import type { Agent, AgentEvent, AgentOutcome } from "@brunchkit/agent-host";
import type { Usage } from "@brunchkit/agent-host/internal";
import { redactSecrets } from "@brunchkit/agent-host/prompt";
import type { Repository } from "@brunchkit/git-workspace";
import { stateFolder, statePathsAt } from "@brunchkit/state-folder/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { copyHead } from "../agents/copy-head.js";
import type { OutsideWorktrees } from "../agents/create-agents.js";
import { asCookError, badEnvironment, type CookError } from "../cook-error.js";
import { newRunId } from "../locations.js";
import { RECIPE_SCHEMA } from "./recipe.js";

/** The surveying agent, with a copy of `HEAD` to read. */
export interface Surveyor {
  readonly ask: (prompt: string, attempt: number) => Effect.Effect<AgentOutcome, CookError, FileSystem>;
  /** The folder that keeps its prompts and replies. */
  readonly logs: string;
  /** In US dollars. Null if some call had no price. */
  readonly spent: () => number | null;
}

interface Terms {
  readonly repository: Repository;
  readonly given: OutsideWorktrees;
  readonly budget: number;
  readonly onNews: ((text: string) => void) | undefined;
}

const TOOL = { name: "propose_settings", description: "Ends your task with your answer.", endsTask: true };

const orCannotWrite = Effect.mapError(({ message }: { readonly message: string }) =>
  badEnvironment("cannot-record", message, "Check that the repository and TMPDIR can be written, and have room."),
);

/** Readies an agent to survey. Closing the scope removes its copy of the code. */
export function openSurveyor(
  agent: Agent,
  { repository, given: { confinement, ...surroundings }, budget, onNews }: Terms,
): Effect.Effect<Surveyor, CookError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { env } = repository.program;
    const temporary = orCannotWrite(
      Effect.flatMap(fs.makeTempDirectoryScoped({ prefix: "brunch-survey-" }), fs.realPath),
    );
    const parent = yield* temporary;
    const cwd = (yield* Effect.mapError(copyHead(repository, parent), asCookError)) ?? parent;
    const logs = path.join(
      statePathsAt(stateFolder(repository.root, env)).surveys,
      newRunId(yield* Clock.currentTimeMillis),
    );
    yield* orCannotWrite(fs.makeDirectory(logs, { recursive: true }));
    const usage: Usage[] = [];
    const priced = (): number => usage.reduce((sum, { usd }) => sum + (usd ?? 0), 0);

    const ask: Surveyor["ask"] = (given, attempt) =>
      Effect.gen(function* () {
        const log = (text: string): Effect.Effect<void, CookError> =>
          orCannotWrite(fs.writeFileString(path.join(logs, `surveyor-${attempt}.log`), `${text}\n`, { flag: "a" }));
        const onEvent = (event: AgentEvent): Effect.Effect<void> =>
          event.type === "transcript"
            ? // A disk that cannot take this will fail the result's entry too, which is reported.
              Effect.ignore(log(event.text))
            : Effect.sync(() => {
                if (event.type === "usage") usage.push(event.usage);
                else onNews?.(event.text);
              });
        const prompt = redactSecrets(given, env);
        const scratch = yield* temporary;
        yield* log(`${prompt}\n\n======== transcript ========\n`);
        const task = agent.run({
          brief: { role: "surveyor", unit: "settings", attempt, targets: [], writes: [], schema: RECIPE_SCHEMA },
          prompt,
          cwd,
          scratch,
          ...surroundings,
          confinement: confinement && {
            ...confinement,
            writable: [scratch, ...confinement.writable],
            readOnly: [...confinement.readOnly, ...agent.reads, cwd],
          },
          readOnly: true,
          resultTools: [{ ...TOOL, inputSchema: RECIPE_SCHEMA, record: (_, input) => input }],
          maySpend: () => priced() < budget,
          onEvent,
        });
        const outcome = yield* Effect.mapError(task, asCookError);
        yield* log(`\n======== result ========\n\n${JSON.stringify(outcome.result ?? outcome.message, null, 2)}`);
        return outcome;
      }).pipe(Effect.scoped);
    return { ask, logs, spent: () => (usage.some(({ usd }) => usd === null) ? null : priced()) };
  });
}
