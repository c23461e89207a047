import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { expect, test } from "vitest";
import { isRunning, sh, testFile, type TestProject, testProject } from "./project.js";

const note = (word: string) => `echo "${word} $BRUNCH_SLOT $PORT" >> "$NOTES/log"`;
const services = { up: sh(`sleep 300 & echo $! >> "$NOTES/pids"; ${note("up")}`), down: sh(note("down")) };
const words = (project: TestProject) => project.notes("log").map((line) => line.split(" ")[0]);
const until = (holds: () => boolean) => Effect.promise(() => expect.poll(holds, { timeout: 60_000 }).toBe(true));
const allEnd = (project: TestProject) =>
  expect.poll(() => project.notes("pids").map(isRunning), { timeout: 60_000 }).toEqual([false]);

test("services are up while the tests run, with the same slot and port, and nothing of them is left", async () => {
  const body = `const { NOTES, BRUNCH_SLOT, PORT } = process.env;
    process.kill(Number(fs.readFileSync(NOTES + "/pids", "utf8")), 0);
    fs.appendFileSync(NOTES + "/log", ["test", BRUNCH_SLOT, PORT].join(" ") + "\\n");`;
  const project = testProject({ "test/a.test.js": testFile({ uses: body }) });
  await project.verify({ services }, (verifier) => verifier.baseline(project.base));
  expect(project.notes("log").join("\n")).toMatch(/^up (\d+ \d+)\ntest \1\ndown \1$/);
  expect(project.warnings).toEqual([]);
  await allEnd(project);
});

test("worktrees in use at once, an agent's among them, have slots and ports of their own", async () => {
  const project = testProject({});
  const subject = { commit: project.base, reference: project.base };
  const envs = await project.verify({ services }, (verifier) =>
    Effect.gen(function* () {
      const agent = yield* verifier.lendToAgent(project.base);
      const check = verifier.withBuilt(subject, ({ env }) =>
        Effect.as(
          until(() => project.notes("pids").length === 3),
          env,
        ),
      );
      return [agent.env, ...(yield* Effect.all([check, check], { concurrency: 2 }))];
    }),
  );
  for (const name of ["BRUNCH_SLOT", "PORT"]) expect(new Set(envs.map((env) => env[name])).size).toBe(3);
  expect(project.notes("log").sort()).toEqual(
    envs.flatMap(({ BRUNCH_SLOT, PORT }) => ["up", "down"].map((word) => `${word} ${BRUNCH_SLOT} ${PORT}`)).sort(),
  );
});

test.each([
  ["the check", services.up, "building"],
  ["`up` itself", sh(`${services.up[2]}; wait`), "up"],
])("services are taken down when %s is interrupted", async (_, up, last) => {
  const project = testProject({});
  const build = sh(`${note("building")}; sleep 300`);
  await project.verify({ services: { ...services, up }, build }, (verifier) =>
    Effect.gen(function* () {
      const check = yield* Effect.fork(verifier.baseline(project.base));
      yield* until(() => words(project).includes(last));
      yield* Fiber.interrupt(check);
    }),
  );
  expect(words(project).slice(-2)).toEqual([last, "down"]);
  expect(project.warnings).toEqual([]);
  await allEnd(project);
});

test("an `up` that fails or never returns is followed by `down`", async () => {
  for (const [up, problem] of [
    ["exit 1", "failed"],
    ["sleep 300", "did not return in time"],
  ] as const) {
    const project = testProject({});
    const timeoutsMs = { setup: up === "exit 1" ? 120_000 : 300, tests: 120_000 };
    const worktree = await project.verify({ services: { ...services, up: sh(up) }, timeoutsMs }, (verifier) =>
      verifier.lendToAgent(project.base),
    );
    expect([worktree.setupProblem, words(project)]).toEqual([expect.stringContaining(problem), ["down"]]);
  }
});

test("a `down` that fails is reported, and words reach both commands unchanged", async () => {
  const project = testProject({});
  const word = `it's $HOME; "quoted"`;
  const up = [...sh('echo "$1" > "$NOTES/word"'), "sh", word];
  await project.verify({ services: { up, down: ["false"] } }, (verifier) => verifier.lendToAgent(project.base));
  expect(project.notes("word")).toEqual([word]);
  expect(project.warnings).toEqual([expect.stringContaining("may still be running")]);
});
