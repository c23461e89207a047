import assert from "node:assert/strict";
import test from "node:test";
import { follow } from "../src/routes/follow.mjs";
import { createStore } from "../src/store.mjs";

test("a short link redirects for now, not for good", () => {
  const store = createStore();
  const reply = follow(store)({ method: "GET", path: `/s/${store.add("https://example.com/").slug}` });
  assert.equal(reply.status, 302);
  assert.equal(reply.headers.location, "https://example.com/");
});

test("an unknown one is left to the next route", () =>
  assert.equal(follow(createStore())({ method: "GET", path: "/s/nope" }), undefined));
