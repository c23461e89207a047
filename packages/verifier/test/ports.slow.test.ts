import { createServer } from "node:net";
import { freePort } from "@brunchkit/sandbox/internal";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test } from "vitest";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { testFile, testProject } from "./project.js";

const FILE = "test/a.test.js";

/** A project whose test holds a fixed port for a while. */
async function listening() {
  const port = await Effect.runPromise(Effect.scoped(freePort));
  const serves = `const server = (await import("node:net")).createServer();
    await new Promise((up, fail) => server.on("error", fail).listen(${port}, "127.0.0.1", up));
    await new Promise((wake) => setTimeout(wake, 1500));
    server.close();`;
  return { port, ...testProject({ [FILE]: testFile({ serves }) }) };
}

/** Stands for the user's dev server. */
async function occupy(port: number) {
  const server = createServer();
  onTestFinished(() => void server.close());
  await new Promise<void>((up) => server.listen(port, "127.0.0.1", up));
}

test("with no sandbox, checks that meet on a port are run again one at a time", async () => {
  const project = await listening();
  const commits = ["a.js", "b.js"].map((file) => project.change({ [file]: "" }));
  const runs = await project.verify({}, (verifier) =>
    Effect.forEach(commits, (commit) => verifier.runFiles({ commit, reference: project.base, files: [FILE] }), {
      concurrency: 2,
    }),
  );
  expect(runs.map(({ tests }) => tests[0]?.status)).toEqual(["passed", "passed"]);
});

test("with no sandbox, a port that the user's own program holds is no failure of the project's", async () => {
  const project = await listening();
  await occupy(project.port);
  const error = await project.verify({}, (verifier) => Effect.flip(verifier.baseline(project.base)));
  expect(error).toMatchObject({ _tag: "InfraError", message: expect.stringContaining(`port ${project.port}`) });
});

test.skipIf(!hasTool("bwrap"))("in the sandbox, a check has the port though the user's own program does", async () => {
  const project = await listening();
  await occupy(project.port);
  const caches = `${project.repo.outside}/caches`;
  const confine = { backend: "bubblewrap", caches, writable: [], hidden: [], privateLoopback: true } as const;
  const { tests } = await project.verify({ confine }, (verifier) => verifier.baseline(project.base));
  expect(tests.map(({ status }) => status)).toEqual(["passed"]);
});
