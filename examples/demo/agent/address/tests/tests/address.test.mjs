import assert from "node:assert/strict";
import test from "node:test";
import { webAddress } from "../src/address.mjs";

test("a web address is normalised", () => assert.equal(webAddress("HTTPS://Example.com"), "https://example.com/"));
test("other text is refused", () => assert.equal(webAddress("brunch"), undefined));
test("a script is refused", () => assert.equal(webAddress("javascript:alert(1)"), undefined));
