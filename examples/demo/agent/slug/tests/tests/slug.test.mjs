import assert from "node:assert/strict";
import test from "node:test";
import { slugOf } from "../src/slug.mjs";

test("a small number is one character", () => assert.deepEqual([0, 10, 61].map(slugOf), ["0", "a", "Z"]));
test("a larger one carries", () => assert.deepEqual([62, 3843, 3844].map(slugOf), ["10", "ZZ", "100"]));
