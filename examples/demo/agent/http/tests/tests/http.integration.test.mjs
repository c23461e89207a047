import assert from "node:assert/strict";
import test from "node:test";
import { createApp } from "../src/app.mjs";
import { serve } from "../src/serve.mjs";

test("a link is made and followed over HTTP", async (t) => {
  const server = await serve(createApp(), 0);
  t.after(() => server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const { short } = await (await fetch(`${origin}/links`, { method: "POST", body: "https://example.com/" })).json();
  const reply = await fetch(origin + short, { redirect: "manual" });
  assert.deepEqual([reply.status, reply.headers.get("location")], [302, "https://example.com/"]);
});
