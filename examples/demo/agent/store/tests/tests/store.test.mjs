import assert from "node:assert/strict";
import test from "node:test";
import { createStore } from "../src/store.mjs";

test("each link gets its own slug", () => {
  const store = createStore();
  assert.notEqual(store.add("https://example.com/a").slug, store.add("https://example.com/b").slug);
});

test("a visit gives the address and is counted", () => {
  const store = createStore();
  const { slug } = store.add("https://example.com/");
  assert.equal(store.visit(slug), "https://example.com/");
  assert.deepEqual(store.all(), [{ slug, url: "https://example.com/", visits: 1 }]);
});

test("an unknown slug gives nothing", () => assert.equal(createStore().visit("nope"), undefined));
