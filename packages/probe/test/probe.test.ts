import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { probe, type ProbeOptions, type ProbeSpec } from "../src/index.js";

/** A real server, whose `/f` is handled by `feature`. */
function app(feature: string, { before = "", host = "127.0.0.1" } = {}) {
  const cwd = scratchFolder();
  const source = `import fs from "node:fs";
    import http from "node:http";
    import { text } from "node:stream/consumers";
    fs.writeFileSync("pid.new", String(process.pid));
    fs.renameSync("pid.new", "pid");
    let warming = 0;
    ${before}
    http.createServer(async (q, s) => {
      if (q.url === "/") return s.writeHead(warming-- > 0 ? 503 : 404).end();
      ${feature}
    }).listen(process.env.PORT, "${host}");`;
  writeFiles(cwd, { "server.mjs": source });
  return {
    cwd,
    probe: (spec: Partial<ProbeSpec> = {}, options: Partial<ProbeOptions> & { signal?: AbortSignal } = {}) =>
      probe(
        { boot: [process.execPath, "server.mjs"], readyPath: "/", featurePath: "/f", ...spec },
        { cwd, env: { PATH: process.env.PATH }, ...options },
      ),
    signalIt: () => process.kill(Number(readFileSync(path.join(cwd, "pid"), "utf8")), 0),
  };
}

test("it builds, waits out a warm-up, sends the request, and ends an app that ignores SIGTERM", async () => {
  const echo =
    's.end([warming < 0, q.method, q.url, q.headers["content-type"], await text(q), process.env.MODE, fs.readFileSync("built")].join())';
  const server = app(echo, { before: 'warming = 3; process.on("SIGTERM", () => {}); console.log("Up.");' });
  const result = await server.probe(
    { method: "DELETE", featurePath: "/é?a=1", body: '{"a":"é"}', env: { MODE: "test", PORT: "1" } },
    { build: ["sh", "-c", "printf yes > built"] },
  );

  expect(result).toMatchObject({ verdict: "reachable", output: "Up." });
  expect(result.response!.body).toBe('true,DELETE,/%C3%A9?a=1,application/json,{"a":"é"},test,yes');
  expect(server.signalIt).toThrow(/ESRCH/);
});

test.each<[string, ProbeSpec["expect"], string]>([
  ["s.writeHead(404).end()", undefined, "not-reachable: GET /f answered 404, where a status below 400 was expected."],
  ["s.writeHead(404).end()", { status: 404 }, "reachable: GET /f answered 404."],
  ['s.writeHead(302, { location: "/" }).end()', undefined, "reachable: GET /f answered 302."],
  ["s.end()", { status: 201 }, "not-reachable: GET /f answered 200, where 201 was expected."],
  ['s.end("<html>")', { includes: "ok" }, 'not-reachable: GET /f answered 200, without "ok" in its body.'],
  ['s.end("x".repeat(1e6) + "ok")', { includes: "ok" }, "reachable: GET /f answered 200."],
  [
    's.writeHead(200, { "content-type": "text/event-stream" }).write("data: ok\\n\\n")',
    { includes: "ok" },
    "reachable: GET /f answered 200.",
  ],
  ["process.exit(1)", undefined, "not-reachable: GET /f got no whole answer (socket hang up)."],
  ['s.write("ok", () => s.destroy())', { includes: "ok" }, "not-reachable: GET /f got no whole answer (aborted)."],
])("%s with the expectation %j is %s", async (feature, expectation, found) => {
  const { verdict, message } = await app(feature).probe({ expect: expectation });
  expect(`${verdict}: ${message}`).toBe(found);
});

test.each(["", 's.write("half")'])("a request that never ends (%j) is given up", async (feature) => {
  const server = app(feature);
  const result = await server.probe({}, { timeoutsMs: { request: 500 } });

  expect(result).toMatchObject({ verdict: "not-reachable", message: "GET /f got no whole answer in 0.5s." });
  expect(server.signalIt).toThrow(/ESRCH/);
});

test("an app that takes its port as an argument gets it in place of $PORT", async () => {
  const server = app("s.end(String(process.argv[2] === `--port=${process.env.PORT}`))");
  const result = await server.probe({ boot: [process.execPath, "server.mjs", "--port=$PORT"] });
  expect(result.response!.body).toBe("true");
});

test("an app that listens on localhost is found on either loopback address", async () => {
  expect(await app("s.end()", { host: "localhost" }).probe()).toMatchObject({ verdict: "reachable" });
});

test("what stops the app from becoming ready is infra, with its stage and its output", async () => {
  const crashes = app("", { before: 'throw new Error("no database");' });
  const cold = app("", { before: "warming = Infinity;" });
  const infra = (stage: string, message: RegExp) => ({
    verdict: "infra",
    stage,
    message: expect.stringMatching(message),
  });

  expect(await crashes.probe()).toMatchObject({
    ...infra("boot", /exited with 1/),
    output: expect.stringContaining("no database"),
  });
  expect(await cold.probe({}, { timeoutsMs: { boot: 1000 } })).toMatchObject(
    infra("boot", /did not answer \/ within 1s/),
  );
  expect(await cold.probe({ boot: ["no-such-program"] })).toMatchObject(infra("start", /not on PATH/));
  expect(await cold.probe({ featurePath: "f" })).toMatchObject(infra("start", /must begin/));
  expect(await cold.probe({}, { build: ["false"] })).toMatchObject(infra("build", /failed/));
});

test("aborting ends the app before it rejects", async () => {
  const server = app("", { before: "warming = Infinity;" });
  const stop = new AbortController();
  const probing = server.probe({}, { signal: stop.signal });
  await vi.waitUntil(() => existsSync(path.join(server.cwd, "pid")), { timeout: 50_000 });
  stop.abort(new Error("Enough."));

  await expect(probing).rejects.toThrow("Enough.");
  expect(server.signalIt).toThrow(/ESRCH/);
});
