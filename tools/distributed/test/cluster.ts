import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { setStage } from "../../faults/stage.js";
import { scratchFolder } from "../../testing/scratch-folder.js";
import { startWorker } from "../start-worker.js";
import { start, type Started } from "../started.js";
import { startTemporal, type TemporalServer } from "../temporal-server.js";

export const BIN = process.env["BRUNCH_TEST_BIN"] as string;

/** One real server for the tests of a file. */
export function sharedServer(namespaces: string[] = []) {
  let [home, server]: [string, TemporalServer] = [] as never;
  beforeAll(async () => {
    home = mkdtempSync(path.join(tmpdir(), "brunch-temporal-"));
    server = await startTemporal(home, namespaces);
  });
  afterAll(async () => {
    await server?.stop();
    rmSync(home, { recursive: true, force: true });
  });
  return () => server.address;
}

let queues = 0;

/** A user's repository with a plan of six slices, a remote, and a task queue of their own. */
export function cluster(address: string, moreEnv: Record<string, string> = {}) {
  const stage = setStage(scratchFolder());
  const remote = path.join(stage.folder, "remote.git");
  const env = { ...stage.env, ...moreEnv };
  stage.git("init", "--quiet", "--bare", "--initial-branch", "main", remote);
  stage.git("push", "--quiet", remote, "main");
  const reach = ["--temporal", address, "--task-queue", `test-${(queues += 1)}`];
  const owned = (started: Started) => (onTestFinished(() => started.kill("SIGKILL").then(() => undefined)), started);
  const brunch = (args: readonly string[], more = {}) =>
    owned(start([process.execPath, BIN, ...args, "--json"], { cwd: stage.dir, env: { ...env, ...more } }));
  return {
    ...stage,
    remote,
    brunch,
    cookRemotely: [...stage.cook, ...reach, "--remote", remote],
    worker: async (name: string, ...args: string[]) =>
      owned(
        await startWorker({ bin: BIN, remote, env, clone: path.join(stage.folder, name), args: [...reach, ...args] }),
      ),
    events: () =>
      (existsSync(stage.journal()) ? readFileSync(stage.journal(), "utf8") : "")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };
}

export async function outcomeOf({ ended, printed }: Started) {
  const exit = await ended;
  return { exit, ...JSON.parse(printed.stdout), stderr: printed.stderr };
}
