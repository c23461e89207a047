import assert from "node:assert/strict";
import test from "node:test";
import { list } from "../src/routes/list.mjs";
import { createStore } from "../src/store.mjs";

test("the most visited link comes first", () => {
  const store = createStore();
  const [quiet, busy] = [store.add("https://example.com/quiet"), store.add("https://example.com/busy")];
  store.visit(busy.slug);
  assert.deepEqual(list(store)({ method: "GET", path: "/links" }).json, { links: [busy, quiet] });
});
