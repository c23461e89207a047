import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { opened } from "./stores.js";

describe("processes", () => {
  const WRITER = fileURLToPath(new URL("writer.ts", import.meta.url));
  async function writer(args: string[], mounts?: string[]) {
    const node = [process.execPath, "--conditions=@brunchkit/source", "--import=tsx", WRITER, ...args];
    const [program, ...rest] = mounts
      ? ["bwrap", "--dev-bind", "/", "/", "--die-with-parent", ...mounts, ...node]
      : node;
    const child = spawn(program!, rest, { stdio: ["pipe", "pipe", "inherit"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ended = once(child, "close");
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const next = async () => JSON.parse((await lines.next()).value ?? "null");
    await next();
    return { child, ended, next, start: () => void child.stdin.write("\n") };
  }

  test("that make the store and write to it at once lose nothing", async () => {
    const root = scratchFolder();
    const names = ["a", "b", "c", "d"];
    const writers = await Promise.all(names.map((name) => writer(["race", root, name])));
    for (const { start } of writers) start();
    expect(await Promise.all(writers.map(({ ended }) => ended))).toEqual(names.map(() => [0, null]));
    const store = opened(root);
    const { items, revision } = store.readSpec("spec-1");
    expect(
      store
        .listSpecs()
        .map(({ title }) => title)
        .sort(),
    ).toEqual(names);
    expect([revision, new Set(items.map(({ content }) => content)).size]).toEqual([100, 100]);
    expect(items.map(({ code }) => code)).toEqual(items.map((_, n) => `R${n + 1}`));
  });

  test("that are killed as they write leave whole revisions, and each that they reported", async () => {
    await Promise.all(
      [3, 11, 23].map(async (delay) => {
        const root = scratchFolder();
        const { start, next, child, ended } = await writer(["endless", root]);
        start();
        let reported = await next();
        setTimeout(() => child.kill("SIGKILL"), delay);
        for (let line = reported; line !== null; line = await next()) reported = line;
        await ended;
        const store = opened(root);
        const { revision, items } = store.readSpec("spec-1");
        expect([reported, reported + 1]).toContain(revision);
        expect(items).toHaveLength(200 * revision);
        expect(store.readLedger("spec-1").map((entry) => entry.items.length)).toEqual(Array(revision).fill(200));
      }),
    );
  });

  test.skipIf(!hasTool("bwrap"))(
    "are told that the disk is full, lose nothing, and go on when there is room",
    async () => {
      const root = scratchFolder();
      const { start, next } = await writer(["full", root], ["--size", String(2 << 20), "--tmpfs", root]);
      start();
      expect(await next()).toMatchObject({
        failure: { kind: "environment", code: "store-failed", message: expect.stringMatching(/brunch\.db.*full/) },
        during: { revision: 1, items: 1 },
        after: 2,
      });
    },
  );

  test.skipIf(!hasTool("bwrap"))("are told that the store cannot be written", async () => {
    const root = scratchFolder();
    opened(path.join(root, "used")).close();
    const { start, next } = await writer(["read-only", root], ["--ro-bind", root, root]);
    start();
    const failure = {
      kind: "environment",
      code: "store-failed",
      message: expect.stringContaining(root),
      hint: expect.stringContaining("can be written"),
    };
    expect(await next()).toEqual([failure, failure]);
  });
});
