import { mkdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { codeFor } from "../../../tools/testing/scripted-edits.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { BIN, user } from "../../brunch-cli/test/user.js";
import { startUi } from "./browser.js";

const statusOf = (
  url: URL,
  { route, ...options }: { route: string; method?: string; headers?: Record<string, string> },
) =>
  new Promise((resolve, reject) =>
    request(url, { path: route, ...options }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(options.method === "POST" ? '{"title":"Made"}' : undefined),
  );

test("a request with no token, another's token, a foreign Origin or a foreign Host is refused, and does nothing", async () => {
  const me = user();
  const [ui, other] = await Promise.all([startUi(me), startUi(me)]);
  const url = new URL(ui.url);
  const own = url.pathname;
  const create = (under: string, headers = {}) =>
    statusOf(url, { route: `${under}api/spec.create`, method: "POST", headers });

  expect(url.hostname).toBe("127.0.0.1");
  for (const under of ["/", new URL(other.url).pathname, `${own.slice(0, -2)}/`, "//"]) {
    expect([
      await statusOf(url, { route: under }),
      await statusOf(url, { route: `${under}events` }),
      await statusOf(url, { route: `${under}replies/one` }),
      await create(under),
    ]).toEqual([403, 403, 403, 403]);
  }
  for (const origin of ["http://elsewhere.test", "null", new URL(other.url).origin])
    expect(await create(own, { origin })).toBe(403);
  expect(await create(own, { host: `elsewhere.test:${url.port}` })).toBe(403);
  expect(await statusOf(url, { route: `${own}api/spec.create` })).toBe(405);
  expect(await statusOf(url, { route: `${own}../main.js` })).toBe(404);
  expect((await ui.call("spec.list")).specs).toEqual([]);

  expect(await create(own, { origin: url.origin, "brunch-call": "one" })).toBe(200);
  const replyTo = async (at: string) => (await fetch(`${at}replies/one`)).json();
  expect(await replyTo(ui.url)).toEqual({ ok: true, output: { specId: "spec-1" } });
  expect(await replyTo(other.url)).toMatchObject({ ok: false, error: { code: "unknown-call" } });
  expect((await other.call("spec.list")).specs).toMatchObject([{ title: "Made" }]);
  const { headers } = await fetch(url);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none';(?!.*(unsafe|\*|http))/);
  expect(headers.get("referrer-policy")).toBe("no-referrer");
  expect(await (await fetch(`${ui.url}api/spec.list`, { method: "POST", body: "{" })).json()).toMatchObject({
    ok: false,
    error: { code: "bad-json" },
  });
  expect(await me.json("ui", "--no-open", "--port", url.port)).toMatchObject({
    exit: 3,
    value: { findings: [{ code: "cannot-listen" }] },
  });
});

test("another agent cannot set the key", async () => {
  const { child, ended } = user().start(process.execPath, [BIN, "agent"]);
  child.stdin.end(JSON.stringify({ id: 1, capability: "key.set", input: { key: "a-dummy-key" } }));

  expect(JSON.parse((await ended).stdout)).toMatchObject({ ok: false, error: { code: "unknown-capability" } });
});

test.skipIf(!hasTool("bwrap"))(
  "another agent is not given the stored key, and cannot read it when confined",
  async () => {
    const me = user({ "notes.txt": "People should be able to shorten links.\n" });
    const config = path.join(me.dir, "config");
    mkdirSync(path.join(config, "brunch"), { recursive: true });
    writeFileSync(path.join(config, "brunch/anthropic-key"), "kept-for-brunch\n");
    const tells = `command:sh -c 'printf "{\\"blocked\\":\\"[%s][%s]\\"}" "$ANTHROPIC_API_KEY" "$(cat ${config}/brunch/anthropic-key)" > "$BRUNCH_RESULT"'`;
    const told = async (confine: string) =>
      (
        await me.start(
          process.execPath,
          [BIN, "spec", "show", "notes.txt", "--extract", "--agent", tells, "--confine", confine],
          { XDG_CONFIG_HOME: config },
        ).ended
      ).stderr;

    expect(await told("off")).toContain("[][kept-for-brunch]");
    expect(await told("on")).toContain("[][]");
  },
);

test("cook --ui serves the run's page for as long as the run lasts", async () => {
  const me = user();
  const args = me.plan(planOf([sliceOf("a")]), { a: { "code-writer": [{ ...codeFor("a"), sleep_ms: 600_000 }] } });
  const { child, ended } = me.start(process.execPath, [BIN, ...args, "--yes", "--ui"], { CI: "true" });
  let said = "";
  child.stderr.on("data", (chunk) => (said += chunk));
  const [, url, runId] = await vi.waitUntil(() => /Page: (\S+)#\/runs\/(\S+)\n/.exec(said), { timeout: 120_000 });

  expect(await (await fetch(`${url}api/run.read`, { method: "POST" })).json()).toMatchObject({
    output: { runId, status: "running" },
  });
  child.kill("SIGINT");
  expect((await ended).exit).toBe(130);
});

// `script` gives the CLI a real terminal. Its options are those of util-linux.
test.skipIf(process.platform !== "linux" || !hasTool("script"))(
  "a bare brunch serves the page on a terminal, and prints its help elsewhere",
  async () => {
    const me = user();
    const { child, ended } = me.start("script", ["-qec", `exec '${process.execPath}' '${BIN}'`, "/dev/null"], {
      CI: "true",
    });
    let said = "";
    child.stdout.on("data", (chunk) => (said += chunk));
    const [, url] = await vi.waitUntil(() => /(http:\S+)\s/.exec(said), { timeout: 120_000 });

    expect(await (await fetch(url)).text()).toContain("<title>Brunch</title>");
    child.stdin.write("\u0003");
    expect((await ended).exit).toBe(0);
    expect((await me.brunch()).stdout).toContain("Usage: brunch");
  },
);
