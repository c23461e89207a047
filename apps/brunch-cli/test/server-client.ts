import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { CapabilityName, InputOf, OutputOf } from "@brunchkit/capabilities/workspace";
import { expect, onTestFinished } from "vitest";
import { BIN, type user } from "./user.js";

/** Starts `brunch agent` or `brunch mcp`, and talks to it a line at a time. Any line that is no reply fails the test. */
export function serverOf(me: ReturnType<typeof user>, args: string[], env: object = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd: me.dir, env: { ...me.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ended = Promise.all([text(child.stderr), once(child, "close")]).then(([stderr, [exit]]) => ({ stderr, exit }));
  let id = 0;
  async function ask(message: object) {
    child.stdin.write(`${JSON.stringify({ id: (id += 1), ...message })}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error(`The server ended: ${(await ended).stderr}`);
    const reply = JSON.parse(value);
    expect(reply.id).toBe(id);
    return reply;
  }
  async function call<Name extends CapabilityName>(capability: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    const { error, output } = await ask({ capability, input });
    expect(error).toBeUndefined();
    return output;
  }
  return { child, ended, lines, ask, call };
}
