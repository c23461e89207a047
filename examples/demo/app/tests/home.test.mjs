import assert from "node:assert/strict";
import test from "node:test";
import { createApp } from "../src/app.mjs";

test("the home page names the app", () => {
  assert.deepEqual(createApp()({ method: "GET", path: "/" }), { status: 200, json: { name: "short-links" } });
});
