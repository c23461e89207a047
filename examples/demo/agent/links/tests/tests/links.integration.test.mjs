import assert from "node:assert/strict";
import test from "node:test";
import { webAddress } from "../src/address.mjs";
import { createStore } from "../src/store.mjs";

test("a hundred links each lead to their own address", () => {
  const store = createStore();
  const links = Array.from({ length: 100 }, (_, page) => store.add(webAddress(`https://example.com/${page}`)));
  links.forEach(({ slug }, page) => assert.equal(store.visit(slug), `https://example.com/${page}`));
});
