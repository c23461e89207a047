import assert from "node:assert/strict";
import test from "node:test";
import { createApp } from "../src/app.mjs";

test("the routes share one store", () => {
  const app = createApp();
  assert.equal(app({ method: "POST", path: "/links", body: "https://example.com/" }).status, 201);
  assert.equal(app({ method: "GET", path: "/s/0" }).status, 302);
  assert.equal(app({ method: "GET", path: "/links" }).json.links[0].visits, 1);
});
