import { existsSync } from "node:fs";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { scratchFolder } from "../../../tools/testing/scratch-folder.js";
import { type OpenCommand, openCommand } from "../src/open-command.js";
import { markedSleep } from "./marked-sleep.js";

const talk = <A>(script: string, use: (open: OpenCommand) => Promise<A>, more = {}) =>
  runEffect(
    Effect.flatMap(
      openCommand({ argv: ["sh", "-c", script], cwd: scratchFolder(), env: { PATH: process.env["PATH"] }, ...more }),
      (open) => Effect.promise(() => use(open)),
    ),
  );

async function everyLine({ lines }: OpenCommand) {
  const all: string[] = [];
  for await (const line of lines) all.push(line);
  return all;
}

test("each line that is sent can be answered before the next", async () => {
  await talk('while read -r line; do echo "got $line"; done', async ({ send, lines }) => {
    const answers = lines[Symbol.asyncIterator]();
    for (const word of ["one", "twö"]) {
      send(word);
      expect((await answers.next()).value).toBe(`got ${word}`);
    }
  });
});

test("lines survive CRLF, a character split between writes, and a missing last ending", async () => {
  expect(await talk(String.raw`printf 'a\r\n\n\303'; sleep 0.1; printf '\251\nz'`, everyLine)).toEqual([
    "a",
    "",
    "é",
    "z",
  ]);
});

test("a line past the limit is cut, and the next is whole", async () => {
  expect(await talk("echo 123456789; echo abc", everyLine, { maxLineBytes: 4 })).toEqual(["1234", "abc"]);
});

test("a reader that starts after the exit misses nothing, and sending then is harmless", async () => {
  const lines = await talk("seq 15000", async (open) => {
    await Effect.runPromise(open.exit);
    open.send("late");
    return everyLine(open);
  });
  expect([lines.length, lines.at(-1)]).toEqual([15_000, "15000"]);
});

test("the lines end with the command, though a child of it holds stdout open", async () => {
  const sleep = markedSleep();
  expect(await talk(`${sleep.command} & echo bye`, everyLine)).toEqual(["bye"]);
  await expect.poll(sleep.running, { timeout: 90_000 }).toBe(0);
});

test("closing the scope closes stdin first, so the command can tidy up", async () => {
  const cwd = scratchFolder();
  await talk("echo ready; cat; : > tidied", ({ lines }) => lines[Symbol.asyncIterator]().next(), { cwd });
  expect(existsSync(`${cwd}/tidied`)).toBe(true);
});

test("a command that ignores the end of its input and TERM is killed", async () => {
  const sleep = markedSleep();
  await talk(`trap '' TERM; ${sleep.command}`, () => expect.poll(sleep.running, { timeout: 90_000 }).toBe(1));
  await expect.poll(sleep.running, { timeout: 90_000 }).toBe(0);
});
