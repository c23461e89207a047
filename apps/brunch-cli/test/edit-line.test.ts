import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { editLine } from "../src/terminal/edit-line.js";

test.each(["end", "signal"])("a terminal that hangs up ends the input, when the %s comes first", async (first) => {
  const stdin = Object.assign(new PassThrough(), {
    setRawMode: (raw: boolean): boolean => raw || stdin.emit("error", new Error("setRawMode EIO")),
  });
  vi.spyOn(process, "stdin", "get").mockReturnValue(stdin as never);
  vi.spyOn(process, "stderr", "get").mockReturnValue(new PassThrough() as never);
  onTestFinished(() => void vi.restoreAllMocks());
  const stop = new AbortController();
  const line = editLine("> ", stop.signal, {});
  if (first === "end") stdin.emit("end");
  else stop.abort();
  expect(await line).toBeUndefined();
});
