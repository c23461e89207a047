import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { runWorker, type WorkerOptions } from "../../cook/src/index.js";
import type { WorkerEvent } from "../src/worker/serve-orders.js";
import { memoryTransport } from "./memory-transport.js";
import { codeFor, planOf, project, sliceOf, testsFor } from "../../cook/test/project.js";

export const soon = (check: () => unknown) => vi.waitFor(check, { timeout: 120_000, interval: 20 });

/** A project with an empty remote, and a way to start workers in clones of that. */
export function cluster(files = {}, patienceMs?: number) {
  const app = project(files);
  const post = memoryTransport(patienceMs);
  const remote = path.join(app.outside, "remote.git");
  app.git("init", "--quiet", "--bare", remote);
  mkdirSync(path.join(remote, "hooks"), { recursive: true });
  let clones = 0;
  function clone() {
    const dir = path.join(app.outside, `clone-${(clones += 1)}`);
    app.git("clone", "--quiet", remote, dir);
    return dir;
  }
  async function worker({ dir = clone(), ...more }: Partial<WorkerOptions> = {}) {
    const stop = new AbortController();
    const events: WorkerEvent[] = [];
    const env = { ...app.env, BRUNCH_HOME: `${dir}-state`, ...more.env };
    let ended!: Promise<void>;
    await new Promise((ready, failed) => {
      const onEvent = (event: WorkerEvent) => events.push(event) && event.type === "ready" && ready(event);
      const options = { temporal: "here", connect: post.connect, signal: stop.signal, onEvent };
      ended = runWorker({ dir, ...options, ...more, env });
      ended.catch(failed);
    });
    const end = () => (stop.abort(), ended);
    onTestFinished(end);
    return { dir, end, events, git: (...args: string[]) => app.git("-C", dir, ...args) };
  }
  const remotely = { temporal: "here", remote, connect: post.connect, review: "off", replan: "off" } as const;
  return { app, post, clone, worker, remotely, onRemote: (...args: string[]) => app.git("-C", remote, ...args) };
}

export const ONE = planOf([sliceOf("a")]);

/** An agent whose first code writer makes a draft, says so in a file, and waits for another. */
export function stalling(app: ReturnType<typeof project>) {
  const began = path.join(app.outside, "began");
  const go = path.join(app.outside, "go");
  const agent = app.program(`
    if (task.role === "test-writer") write(${JSON.stringify(testsFor("a").write)});
    else if (fs.existsSync(${JSON.stringify(began)})) write(${JSON.stringify(codeFor("a").write)});
    else {
      write(${JSON.stringify(codeFor("a", { "src/draft.mjs": "// Draft.\n" }).write)});
      fs.writeFileSync(${JSON.stringify(began)}, "");
      while (!fs.existsSync(${JSON.stringify(go)})) await new Promise((done) => setTimeout(done, 20));
    }`);
  return {
    options: { agent, confine: "off", maxRetries: 0 } as const,
    begun: () => soon(() => expect(existsSync(began)).toBe(true)),
    release: () => writeFileSync(go, ""),
  };
}

/** Has a remote refuse each ref for which a shell test of `$1` holds. */
export const refusePushes = (remote: string, condition: string) =>
  writeFileSync(path.join(remote, "hooks/update"), `#!/bin/sh\n! { ${condition}; }\n`, { mode: 0o755 });

export const keptFiles = (app: ReturnType<typeof project>, runId: string) =>
  app
    .git("for-each-ref", "--format=%(refname)", `refs/brunch/${runId}/@kept/`)
    .split("\n")
    .filter(Boolean)
    .flatMap((ref) => app.files(ref));
