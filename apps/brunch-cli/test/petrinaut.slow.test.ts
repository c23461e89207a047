import { readFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { codeFor } from "../../../tools/testing/scripted-edits.js";
import { BIN, user } from "./user.js";

const VIEWER = "http://127.0.0.1:1/view";

/** Starts a command, and waits for the link that it prints. */
async function linked(me, args, env = {}) {
  const started = me.start(process.execPath, [BIN, ...args, "--no-petrinaut-open"], env);
  let said = "";
  started.child.stderr.on("data", (chunk) => (said += chunk));
  const link = new URL(await vi.waitUntil(() => /Petrinaut: (\S+)\n/.exec(said)?.[1], { timeout: 120_000 }));
  return { ...started, link, stream: new URL(link.searchParams.get("sse")) };
}

const framesAt = async (stream) =>
  [...(await (await fetch(stream)).text()).matchAll(/^event: (.+)\ndata: (.+)$/gm)].map(([, event, data]) => ({
    event,
    data: JSON.parse(data),
  }));

/** The marking that a viewer ends with. It throws if a firing takes a token that is not there. */
function play(frames) {
  let marking = {};
  for (const { event, data } of frames) {
    if (event === "initial_state") marking = { ...data };
    if (event !== "transition_firing") continue;
    for (const [place, count] of Object.entries(data.input)) {
      if (!(marking[place] >= count)) throw new Error(`${data.transitionId} takes from the empty ${place}`);
      marking[place] -= count;
    }
    for (const [place, count] of Object.entries(data.output)) marking[place] = (marking[place] ?? 0) + count;
  }
  return marking;
}

test("a run streams to its end past a listener that reads nothing, and replay gives the same frames", async () => {
  const me = user({ ".env": "\uFEFFPETRINAUT_URL=http://127.0.0.1:1/from-file\r\n" });
  const plan = planOf([sliceOf("a"), sliceOf("b", { depends_on: ["a"] })]);
  const args = [...me.plan(plan), "--yes", "--json", "--petrinaut-stream", "--petrinaut-fold", "color"];
  const { link, stream, ended } = await linked(me, args, { PETRINAUT_URL: VIEWER });
  const deaf = connect(Number(stream.port), stream.hostname).pause();
  deaf.on("error", () => {}).write(`GET ${stream.pathname} HTTP/1.1\r\nHost: ${stream.host}\r\n\r\n`);
  onTestFinished(() => void deaf.destroy());
  const live = await framesAt(stream);
  const { exit, stdout } = await ended;
  const { folder, runId } = JSON.parse(stdout);

  expect({ exit, page: link.pathname, runId: link.searchParams.get("runId") }).toEqual({
    exit: 0,
    page: "/view",
    runId,
  });
  expect(live.slice(0, 3).map(({ event }) => event)).toEqual(["status", "definition", "initial_state"]);
  expect(live.at(-1)).toEqual({ event: "terminal", data: { state: "completed" } });
  expect(play(live)["run:completed"]).toBe(1);
  const file = JSON.parse(readFileSync(path.join(folder, "net.sdcpn.json"), "utf8"));
  expect(file.places.map(({ id }) => id)).toEqual(live[1].data.places.map(({ id }) => id));

  const replay = await linked(me, ["replay"]);
  expect(replay.link.pathname).toBe("/from-file");
  expect(await framesAt(replay.stream)).toEqual(live);
  replay.child.kill("SIGINT");
  expect((await replay.ended).exit).toBe(0);
});

test("a halted run that is resumed replays as one stream with one ending, and only at its own address", async () => {
  const me = user();
  const asks = { ...codeFor("a"), result: { blocked: "Monday or Sunday?" } };
  const halted = await me.json(...me.plan(planOf([sliceOf("a")]), { a: { "code-writer": [asks, {}] } }), "--yes");
  const { stream } = await linked(me, ["replay", "--petrinaut-url", VIEWER]);
  const before = await framesAt(stream);
  expect(before.at(-1).data).toEqual({ state: "halted", reason: "a: asked" });
  expect(play(before)["run:halted"]).toBe(1);

  await me.brunch("answer", halted.value.runId, "a", "Monday");
  expect((await me.brunch("resume")).exit).toBe(0);
  const after = await framesAt(stream);
  expect(after.filter(({ event }) => event === "terminal")).toEqual([
    { event: "terminal", data: { state: "completed" } },
  ]);
  expect(play(after)["run:completed"]).toBe(1);

  const status = (url, headers = {}) =>
    new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));
  expect(stream.hostname).toBe("127.0.0.1");
  expect(await status(new URL("/stream", stream))).toBe(404);
  expect(await status(stream, { host: "elsewhere.test" })).toBe(404);
  const { headers } = await fetch(stream, { method: "OPTIONS" });
  expect(headers.get("access-control-allow-origin")).toBe(new URL(VIEWER).origin);
  expect(headers.get("access-control-allow-private-network")).toBe("true");
});

test.each([[[]], [["--petrinaut-url", "ftp://127.0.0.1"]]])("with %j for an address, no run begins", async (flags) => {
  const me = user();
  const refused = await me.json(...me.plan(planOf([sliceOf("a")])), "--yes", "--petrinaut-stream", ...flags);

  expect(refused).toMatchObject({ exit: 2, value: { findings: [{ code: "no-petrinaut-url" }] } });
  expect(me.git("for-each-ref", "refs/brunch")).toBe("");
});
