import assert from "node:assert/strict";
import test from "node:test";
import { create } from "../src/routes/create.mjs";
import { createStore } from "../src/store.mjs";

const post = (body) => create(createStore())({ method: "POST", path: "/links", body });

test("an address is shortened", () =>
  assert.deepEqual(post("https://example.com/"), { status: 201, json: { short: "/s/0" } }));
test("anything else is a bad request", () => assert.equal(post("file:///notes").status, 400));

test("the form is at GET /new, and other requests are left to other routes", () => {
  const route = create({});
  const { status, html } = route({ method: "GET", path: "/new" });
  assert.equal(status, 200);
  assert.match(html, /<form>/);
  assert.equal(route({ method: "POST", path: "/new" }), undefined);
  assert.equal(route({ method: "GET", path: "/links" }), undefined);
});
