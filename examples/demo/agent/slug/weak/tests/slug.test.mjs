import assert from "node:assert/strict";
import test from "node:test";
import { slugOf } from "../src/slug.mjs";

test("there is a way to make a slug", () => assert.equal(typeof slugOf, "function"));
