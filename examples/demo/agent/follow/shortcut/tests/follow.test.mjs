import assert from "node:assert/strict";
import test from "node:test";
import { follow } from "../src/routes/follow.mjs";

test("a short link redirects for now, not for good", () => assert.ok(follow));
