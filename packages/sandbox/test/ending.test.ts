import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { type BoundedCommand, runCommand } from "../src/index.js";
import { startCommand } from "../src/run-command.js";
import { markedSleep } from "./marked-sleep.js";

const until = (holds: () => boolean) => expect.poll(holds, { timeout: 90_000, interval: 20 }).toBe(true);
const shell = (script: string, cwd = scratchFolder()): BoundedCommand => ({
  argv: ["sh", "-c", script],
  cwd,
  env: { PATH: process.env["PATH"] },
  timeoutMs: 150_000,
});

for (const confined of [false, true]) {
  describe.skipIf(confined && !hasTool("bwrap"))(confined ? "confined by bubblewrap" : "unconfined", () => {
    /** Starts a plain child, one deaf to TERM and, where it can be ended, one in a session of its own. */
    function family(then: string) {
      const sleep = markedSleep();
      const cwd = scratchFolder();
      const starts = ["", "trap '' TERM; exec", ...(confined ? ["exec setsid"] : [])];
      const script = `${starts.map((start) => `(${start} ${sleep.command}) &`).join(" ")} ${then}`;
      const confinement = { backend: "bubblewrap", writable: [cwd], readOnly: [], hidden: [] } as const;
      return {
        command: { ...shell(script, cwd), ...(confined && { confinement }) },
        started: () => until(() => sleep.running() === starts.length),
        gone: () => until(() => sleep.running() === 0),
      };
    }

    test("the deadline ends the command and its children", async () => {
      const { command, gone } = family("wait");
      const result = await Effect.runPromise(runCommand({ ...command, timeoutMs: 500 }));
      expect(result).toMatchObject({ timedOut: true, exitCode: null });
      await gone();
    });

    test("interruption ends a command that is deaf to TERM, and its children", async () => {
      const { command, started, gone } = family("trap '' TERM; wait");
      const fiber = Effect.runFork(runCommand(command));
      await started();
      await Effect.runPromise(Fiber.interrupt(fiber));
      await gone();
    });

    test("children left behind by a normal exit are ended, though they hold its output open", async () => {
      const { command, started, gone } = family("until [ -e go ]; do sleep 0.02; done; echo bye");
      const result = Effect.runPromise(runCommand(command));
      await started();
      writeFiles(command.cwd, { go: "" });
      expect(await result).toMatchObject({ exitCode: 0, stdout: "bye\n" });
      await gone();
    });

    test("everything ends when the owner is killed outright", async () => {
      const { command, started, gone } = family("wait");
      const owner = spawn(process.execPath, ["--import", "tsx", "owner-process.ts", JSON.stringify(command)], {
        cwd: import.meta.dirname,
        env: command.env,
        stdio: "inherit",
      });
      onTestFinished(() => void owner.kill("SIGKILL"));
      await started();
      owner.kill("SIGKILL");
      await gone();
    });
  });
}

test("a command gets TERM first, and what it prints on the way out is kept", async () => {
  const command = shell("trap 'echo tidied; exit' TERM; echo ready; while :; do sleep 0.02; done");
  const running = await Effect.runPromise(
    startCommand(command).pipe(
      Effect.tap(({ output }) => Effect.promise(() => until(() => output().stdout === "ready\n"))),
      Effect.scoped,
    ),
  );
  expect(running.output().stdout).toBe("ready\ntidied\n");
});

test("the deadline holds for a command run from a finalizer", async () => {
  const command = { ...shell(markedSleep().command), timeoutMs: 100 };
  expect((await Effect.runPromise(Effect.uninterruptible(runCommand(command)))).timedOut).toBe(true);
});

test("a finalizer's command runs to its end after an interruption", async () => {
  const command = shell("sleep 0.1; touch tidied");
  const fiber = Effect.runFork(Effect.ensuring(Effect.never, Effect.orDie(runCommand(command))));
  await Effect.runPromise(Effect.andThen(Effect.sleep(1), Fiber.interrupt(fiber)));
  expect(existsSync(`${command.cwd}/tidied`)).toBe(true);
});

test("a process that left the group and holds the output open does not hold up the result", async () => {
  const script = `const child = child_process.spawn("sleep", ["300"], { detached: true, stdio: "inherit" });
    child.unref(); console.log(child.pid);`;
  const result = await Effect.runPromise(runCommand({ ...shell(""), argv: [process.execPath, "-e", script] }));
  expect(result.stdout).toMatch(/^[1-9]\d*\n$/);
  process.kill(Number(result.stdout), "SIGKILL");
  expect(result.exitCode).toBe(0);
});
