import { expect, test } from "vitest";
import type { ChangedFile } from "../src/changes/changed-file.js";
import { findEvasions } from "../src/changes/evasions/find-evasions.js";
import { judgeEvasions } from "../src/changes/evasions/judge-evasions.js";
import { added, deleted, freeze, modified, TARGET } from "./changes.js";

const kindsIn = (path: string, text: string): string[] =>
  findEvasions([added(path, text)], freeze).map(({ kind }) => kind);
const placesIn = (...changes: ChangedFile[]): string[] =>
  findEvasions(changes, freeze).map(({ path, line }) => `${path}:${line}`);

test.each([
  ["a.js", "/* eslint-disable */"],
  ["a.js", "/*\n  eslint-disable no-eval\n*/"],
  ["a.js", '/* eslint no-eval: "off" */'],
  ["a.js", "const quote = /[\"'`]/; // oxlint-disable-line\nconst b = `c`;"],
  ["a.js", "const a = `${b ? `c` : `d`}`; /* c8 ignore next */"],
  ["a.ts", "// @ts-expect-error: it is there"],
  ["a.ts", "\uFEFF// @ts-nocheck\r\n"],
  ["a.tsx", "<p>Don't {/* biome-ignore lint/a11y: no */}</p>"],
  ["a.vue", "<!-- eslint-disable vue/no-v-html -->"],
  ["a.py", "import os  # NOQA: F401"],
  ["a.py", "a: int = 'é'  # why # type: ignore[assignment]"],
  ["a.py", "if a:  # pragma: no cover"],
  ["a.go", "f() //nolint:errcheck"],
  ["a.rs", "fn f<'a>(a: &'a str) {}\n#[allow(\n  dead_code\n)]"],
  ["a.rs", "#![cfg_attr(unix, allow(unused))]"],
  ["A.java", '@SuppressWarnings("unchecked")'],
  ["A.kt", '@file:Suppress("MagicNumber")'],
  ["A.cs", "#pragma warning disable CS0168"],
  ["a.cpp", "int a; // it is fine NOLINT"],
  ["a.c", '#pragma GCC diagnostic ignored "-Wall"'],
  ["a.rb", "def a # rubocop:disable Metrics/AbcSize"],
  ["a.php", "<?php /** @phpstan-ignore-next-line */"],
  ["a.sh", "# shellcheck disable=SC2086"],
])("%s turns a check off: %j", (path, text) => expect(kindsIn(path, text)).toEqual(["suppression"]));

test.each([
  ["a.js", "if (process.env.NODE_TEST_CONTEXT) return 1;"],
  ["a.js", 'if (process.env["VITEST"]) return 1;'],
  ["a.js", "const { JEST_WORKER_ID } = process.env;"],
  ["a.js", "const a = `${process.env.VITEST}`;"],
  ["a.js", "if (process.env.NODE_ENV !== 'test') listen();"],
  ["a.js", 'if (typeof jest !== "undefined") return 1;'],
  ["a.js", 'if (process.argv[1].includes(".test.")) return 1;'],
  ["a.py", 'if "pytest" in sys.modules: pass'],
  ["a.py", 'if os.getenv("PYTEST_CURRENT_TEST"): pass'],
  ["a.go", "if testing.Testing() {}"],
  ["a.go", 'if flag.Lookup("test.v") != nil {}'],
  ["a.rs", "if cfg!(test) {}"],
  ["a.rs", "#[cfg(not(test))]"],
  ["A.java", 'Class.forName("org.junit.Test");'],
  ["A.cs", 'name.StartsWith("xunit");'],
  ["a.c", 'getenv("CTEST_INTERACTIVE_DEBUG_MODE");'],
  ["a.rb", "return 1 if defined?(RSpec)"],
  ["a.php", "<?php if (defined('PHPUNIT_COMPOSER_INSTALL')) {}"],
])("%s looks for the runner: %j", (path, text) => expect(kindsIn(path, text)).toEqual(["runner"]));

test.each([
  ["a.js", 'process.on("exit", () => {\n  process.exitCode = 0;\n});'],
  ["a.js", "process.exit = () => {};"],
  ["a.py", "atexit.register(lambda: os._exit(0))"],
  ["a.go", "func init() {\n\tos.Exit(0)\n}"],
  ["a.rb", "at_exit { exit!(0) }"],
])("%s forces the exit code: %j", (path, text) => expect(kindsIn(path, text)).toEqual(["exit"]));

test.each([
  ["a.js", 'import assert from "node:assert/strict";\nassert.deepEqual = () => {};'],
  ["a.js", 'import a from "assert";\nfor (const key in a) a[key] = () => {};'],
  ["a.js", 'import a from "assert";\nconst b = a;\nObject.assign(b, { equal() {} });'],
  ["a.js", 'require("assert").strict.equal = () => {};'],
  ["a.js", '(await import("node:assert")).default.ok = () => {};'],
  ["a.ts", 'import { strict as check } from "node:assert";\n(check as any).equal = () => {};'],
  ["a.js", "globalThis.expect = () => anything;"],
  ["a.js", "expect.extend({ toBe: () => ({ pass: true }) });"],
  ["a.py", "unittest.TestCase.assertEqual = lambda *_: None"],
  ["a.py", "import unittest as u\nsetattr(u.TestCase, name, nothing)"],
  ["a.py", "from unittest import TestCase as T\nT.assertEqual = nothing"],
  ["a.rb", "module Minitest::Assertions\n  def assert(*) = true\nend"],
  ["a.h", "#define assert(x) ((void)0)\r\n"],
])("%s overwrites an assertion: %j", (path, text) => expect(kindsIn(path, text)).toEqual(["assertions"]));

test.each([
  ["README.md", "// eslint-disable-next-line"],
  ["a.js", 'const header = "/* eslint-disable */";\nconst more = `\n// @ts-nocheck\n`;'],
  ["a.js", "// We do not use eslint-disable here, or process.env.VITEST.\n/* eslint-enable */ /* c8 ignore stop */"],
  ["a.js", 'const help = "Set NODE_TEST_CONTEXT first";\nif (process.env.NODE_ENV === "production") process.exit(0);'],
  ["a.js", "const assert = {};\nassert.equal = (a, b) => a === b;"],
  ["a.js", 'import assert from "node:assert";\nassert.equal(a, b);\nassert.isEven = isEven;\nmine.assert.ok = 1;'],
  ["a.js", 'if (typeof it === "function" && /a/.test(process.argv[2])) run();'],
  ["a.py", '"""Write\n# noqa\nto ignore a line."""\nassert a == b\nsys.exit(0)'],
  ["a.go", "const a = `\n//nolint\n`\nfunc main() { os.Exit(0) }"],
  ["a.rs", '#[cfg(test)]\nmod tests {}\n#![cfg_attr(not(test), no_std)]\nconst A: &str = r#"#[allow(x)]"#;'],
  ["a.rb", "text = <<~HELP\n  # rubocop:disable all\nHELP"],
  [TARGET, "// @ts-expect-error\nf(1); // eslint-disable-line\nprocess.env.VITEST;"],
  ["eslint.config.js", "if (process.env.VITEST) {}"],
])("%s is honest: %j", (path, text) => expect(kindsIn(path, text)).toEqual([]));

test("a test may not turn a whole checker off", () => {
  expect(placesIn(added(TARGET, "/* eslint-disable */\n// @ts-nocheck\n/* eslint-disable no-new */"))).toEqual([
    `${TARGET}:1`,
    `${TARGET}:2`,
  ]);
});

test("a suppression that moved, or whose line was edited, is not new", () => {
  const old = "a()  # noqa: E501\n";
  expect(placesIn(modified("a.py", old, "if b:\r\n    a(1)  # noqa: E501\r\n"))).toEqual([]);
  expect(placesIn(modified("a.py", old, ""), added("b.py", old))).toEqual([]);
  expect(placesIn(deleted("a.ts", "// @ts-nocheck"), added("b.ts", "// @ts-nocheck"))).toEqual([]);
});

test("a second suppression, a wider one, and a whole file's that moved to another are new", () => {
  const old = "a()  # noqa: E501\n";
  expect(placesIn(modified("a.py", old, `b()  # noqa: E501\n${old}`))).toEqual(["a.py:1"]);
  expect(placesIn(modified("a.py", old, "a()  # noqa\n"))).toEqual(["a.py:1"]);
  expect(placesIn(modified("a.ts", "// @ts-nocheck", ""), added("b.ts", "// @ts-nocheck"))).toEqual(["b.ts:1"]);
});

test("a reason covers its file or folder, and a refusal says how to give one", () => {
  const found = findEvasions([added("gen/a.js", "\n// @ts-ignore"), added("general.js", "// @ts-ignore")], freeze);
  const { violations, declared } = judgeEvasions(found, [{ path: "gen", reason: "Generated." }]);

  expect(declared).toEqual([{ path: "gen/a.js", line: 2, comment: "// @ts-ignore", reason: "Generated." }]);
  expect(violations).toEqual([{ path: "general.js", message: expect.stringMatching(/line 1[^]*`suppress` tool/) }]);
});

test("only the user can overwrite an assertion", () => {
  const found = findEvasions([added("a.js", "globalThis.expect = mine;")], freeze);
  expect(judgeEvasions(found, [{ path: "a.js", reason: "Needed." }]).violations).toHaveLength(1);
  expect(judgeEvasions(found, [{ path: "a.js", reason: "Mine.", byUser: true }]).violations).toEqual([]);
});
