import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createSecureServer } from "node:http2";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../testing/scratch-folder.js";
import { start, until } from "../started.js";
import { freePort } from "../temporal-server.js";
import { BIN, cluster, outcomeOf, sharedServer } from "./cluster.js";

const address = sharedServer(["team"]);

const refused = (code: string, hint: string) => ({
  exit: 3,
  findings: [{ code, hint: expect.stringContaining(hint) }],
});

test("with no worker, no server, no such namespace or no package, the message says what to do", async () => {
  const app = cluster(address());
  const away = cluster(`127.0.0.1:${await freePort()}`);
  const alone = scratchFolder();
  cpSync(path.join(BIN, "../.."), alone, { recursive: true });
  const [noWorker, noNamespace, noServer, noServerToWorkFor, noPackage] = await Promise.all(
    [
      app.brunch(app.cookRemotely),
      app.brunch(app.cookRemotely, { TEMPORAL_NAMESPACE: "other" }),
      away.brunch(away.cookRemotely),
      away.brunch(["worker", "--temporal", away.cookRemotely[away.cookRemotely.indexOf("--temporal") + 1]!]),
      start([process.execPath, path.join(alone, "bin/brunch.js"), ...app.cookRemotely, "--json"], {
        cwd: app.dir,
        env: app.env,
      }),
    ].map(outcomeOf),
  );

  expect(noWorker).toMatchObject(refused("no-workers", `brunch worker --temporal ${address()}`));
  expect(noNamespace).toMatchObject(refused("no-such-namespace", "TEMPORAL_NAMESPACE"));
  expect(noServer).toMatchObject(refused("temporal-unreachable", "temporal server start-dev"));
  expect(noServerToWorkFor).toMatchObject(refused("temporal-unreachable", "temporal server start-dev"));
  expect(noPackage).toMatchObject(refused("temporal-missing", "npm install"));
  expect([app, away].map(({ dir }) => existsSync(path.join(dir, ".git/brunch")))).toEqual([false, false]);
});

/** A front for the server that speaks only TLS and wants an API key. `heard` gets all that is sent through it. */
async function guardedFront(key: string) {
  const folder = scratchFolder();
  const subject = "-subj /CN=temporal.test -addext subjectAltName=DNS:temporal.test -addext basicConstraints=CA:FALSE";
  const making = `req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem ${subject}`;
  execFileSync("openssl", making.split(" "), { cwd: folder, stdio: "pipe" });
  const [privateKey, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(path.join(folder, name)));
  const behind = connect(`http://${address()}`);
  const front = createSecureServer({ key: privateKey, cert });
  const heard: Buffer[] = [];
  front.on("stream", (stream, headers) => {
    stream.on("error", () => undefined);
    if (headers.authorization !== `Bearer ${key}`)
      return stream.respond({ "content-type": "application/grpc", "grpc-status": "16" }, { endStream: true });
    const onward = behind.request({ ...headers, ":scheme": "http" }).on("error", () => undefined);
    let trailers = {};
    const chunks: Buffer[] = [];
    stream.on("data", (chunk: Buffer) => chunks.push(chunk)).pipe(onward);
    // A gRPC message begins with a byte that says whether it is compressed, and four of length.
    stream.on("end", () =>
      heard.push(chunks[0]?.[0] ? gunzipSync(Buffer.concat(chunks).subarray(5)) : Buffer.concat(chunks)),
    );
    stream.on("close", () => onward.close(8));
    stream.on("wantTrailers", () => stream.sendTrailers(trailers));
    onward.on("trailers", (given) => (trailers = given));
    onward.on("response", (answer) => {
      if (stream.destroyed) return;
      const isWhole = "grpc-status" in answer;
      stream.respond(answer, { waitForTrailers: !isWhole, endStream: isWhole });
      if (!isWhole) onward.pipe(stream);
    });
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => (front.close(), behind.destroy()));
  const env = {
    TEMPORAL_API_KEY: key,
    TEMPORAL_NAMESPACE: "team",
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: path.join(folder, "cert.pem"),
    TEMPORAL_TLS_SERVER_NAME: "temporal.test",
  };
  return { address: `127.0.0.1:${(front.address() as AddressInfo).port}`, env, heard };
}

test("the namespace, TLS and API key come from Temporal's variables, and payloads carry no code and no key", async () => {
  const front = await guardedFront("dummy-temporal-key");
  const app = cluster(front.address, { ...front.env, ANTHROPIC_API_KEY: "dummy-model-key" });
  expect(await outcomeOf(app.brunch(app.cookRemotely, { TEMPORAL_API_KEY: "wrong" }))).toMatchObject(
    refused("temporal-refused", "TEMPORAL_API_KEY"),
  );

  await app.worker("one");
  const coordinator = app.brunch(app.cookRemotely);
  await until(() => app.events().some(({ step, result }) => step === "write-code" && result?.worker), coordinator);
  await coordinator.kill("SIGINT");
  const sent = Buffer.concat(front.heard).toString("latin1");
  expect(["team", '"step":"write-code"', '"maySpend":true'].filter((text) => !sent.includes(text))).toEqual([]);
  expect(["export const", "assert.", "dummy-", "src/d.mjs"].filter((text) => sent.includes(text))).toEqual([]);
});

test("a worker that cannot set the project up does not stop a run while another can, and does once it is alone", async () => {
  const app = cluster(address());
  const unfit = await app.worker("unfit", "--jobs", "8");
  const sound = await app.worker("sound", "--jobs", "1");
  for (const dir of [app.dir, path.join(app.folder, "sound")]) writeFileSync(path.join(dir, "local.txt"), "");
  writeFileSync(path.join(app.dir, "brunch.yaml"), "copy: [local.txt]\n");
  appendFileSync(path.join(app.dir, ".git/info/exclude"), "local.txt\n");
  const coordinator = app.brunch([...app.cookRemotely, "--jobs", "1"]);
  await until(() => app.events().some(({ step, result }) => step === "write-code" && result?.worker), coordinator);
  expect(unfit.printed.stderr).toContain(": refused.");
  await sound.kill("SIGINT");

  expect(await outcomeOf(coordinator)).toMatchObject(refused("worker-unfit", "each worker's clone"));
}, 600_000);
