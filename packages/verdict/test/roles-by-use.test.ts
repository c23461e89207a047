import { profiles } from "@brunchkit/toolchain-profiles";
import { expect, test } from "vitest";
import { createFreeze } from "../src/changes/freeze.js";
import { rolesByUse } from "../src/changes/use/roles-by-use.js";
import { sourceFile } from "../src/changes/use/source-file.js";

type Files = Record<string, string>;

/** The roles that differ from those by name. Like a repository, it gives a text only once a word of it is asked for. */
function rolesIn(id: string, files: Files, declared: string[] = []): Files {
  const profile = profiles.find((each) => each.id === id)!;
  const freeze = createFreeze({ projects: [{ root: "", profile }], targets: [], protect: [], scripts: [] });
  const roles = Object.keys(files).flatMap((path) => {
    const searched = new Set<string>();
    for (;;) {
      const isRead = ([each, text]: [string, string]): boolean =>
        each === path || freeze.roleOf(each) === "manifest" || [...searched].some((word) => text.includes(word));
      const read = new Map(
        Object.entries(files)
          .filter(isRead)
          .map(([each, text]) => [each, sourceFile(each, text)]),
      );
      const found = rolesByUse({ paths: [path], freeze, files: Object.keys(files), read, searched, declared });
      if (found.words.length === 0) return [...found.roles];
      for (const word of found.words) searched.add(word);
    }
  });
  return Object.fromEntries(roles);
}

const SAME = 'import assert from "node:assert/strict";\nexport const same = (a, b) => assert.equal(a, b);';
const MATCHER = 'import { expect } from "vitest";';
const helped = { "support/same.js": SAME, "test/a.test.js": 'import { same } from "../support/same.js";' };

test.each<[string, string, string, Files]>([
  ["node-test", "support/same.js", SAME, { "test/a.test.js": 'require("../support/same")' }],
  ["node-test", "support/index.js", SAME, { "test/a.test.js": 'import "../support";' }],
  [
    "node-test",
    "src/near.js",
    'import a from "assert";\nexport function near(b) { a.ok(b < 1); }',
    { "a.test.js": 'import "./src/near.js";' },
  ],
  ["node-vitest", "src/kit/be.ts", MATCHER, { "src/a.test.ts": 'import "@/kit/be";' }],
  ["node-vitest", "kit/be.ts", MATCHER, { "vitest.config.ts": 'export default { setupFiles: ["./kit/be.ts"] };' }],
  ["node-test", "kit/be.js", SAME, { "kit/index.js": 'export * from "./be.js";', "a.test.js": 'import "./kit";' }],
  ["pytest", "app/kit.py", "import pytest", { "tests/test_a.py": "from app import (\n  a,\n  kit,\n)" }],
  ["pytest", "app/kit.py", "from unittest import mock", { "app/test_a.py": "from .kit import fake" }],
  ["pytest", "app/kit.py", "import pytest", { "conftest.py": 'pytest_plugins = ["app.kit"]' }],
  ["pytest", "app/kit.py", "import pytest", { "tests/test_a.py": "\uFEFFimport app.kit\r\n" }],
  ["go", "a/kit.go", 'import "testing"\nfunc same() {}', { "a/a_test.go": "same()", "a/a.go": "func A() {}" }],
  ["go", "in/kit/x.go", 'import (\r\n\t"testing"\r\n)', { "a_test.go": 'import "m.io/m/in/kit"' }],
  ["cargo", "src/kit.rs", "pub fn same() { assert_eq!(1, 1); }", { "src/lib.rs": "#[cfg(test)]\nmod kit;" }],
  ["maven", "src/main/Kit.java", "import org.junit.Assert;\nclass Kit {}", { "src/test/ATest.java": "Kit.same();" }],
  ["dotnet", "Kit/Kit.cs", "using Xunit;\nclass Kit { void Is(this int a) {} }", { "tests/A.cs": "1.Is();" }],
  ["ctest", "kit/kit.h", "#include <gtest/gtest.h>", { "tests/a.cpp": '#include "kit.h"' }],
  ["minitest", "lib/kit.rb", 'require "minitest"', { "test/a_test.rb": "require 'kit'" }],
  ["phpunit", "src/Kit.php", "use PHPUnit\\Framework\\Assert;\nclass Kit {}", { "tests/ATest.php": "Kit::same();" }],
  ["node-test", "data/fees.json", "[]", { "test/a.test.js": 'read(join(root, "data", "fees.json"))' }],
  ["node-test", "golden/a.html", "", { "test/a.test.js": "read(`../golden/${name}.html`)" }],
  [
    "node-test",
    "support/fees.csv",
    "",
    { "test/a.test.js": 'read("support/fees.csv")', "a.js": 'import "./support/b.js"' },
  ],
  ["pytest", "samples/a.csv", "", { "tests/test_a.py": 'Path("samples").iterdir()', "README.md": "samples/a.csv" }],
])("%s: %s is frozen, as only tests use it", (id, path, text, others) => {
  expect(rolesIn(id, { [path]: text, ...others })).toEqual({ [path]: "test" });
});

test("a helper's own helpers and data are frozen", () => {
  const files = {
    ...helped,
    "support/same.js": `${SAME}\nimport "./deep.js";\nread("./fees.json");`,
    "support/deep.js": SAME,
    "support/fees.json": "",
  };
  expect(rolesIn("node-test", files)).toEqual({
    "support/same.js": "test",
    "support/deep.js": "test",
    "support/fees.json": "test",
  });
});

const inProduct = (guard: string): Files => ({
  "src/half.js": `import assert from "assert";\nexport function half(a) { ${guard}; return a / 2; }`,
  "test/a.test.js": 'import "../src/half.js";',
});
const readsFees = { "data/fees.json": "", "test/a.test.js": 'read("data/fees.json")' };

test.each<[string, Files]>([
  ["asserts nothing", { ...helped, "support/same.js": "export const same = 1;" }],
  ["only guards its invariants", inProduct("assert(a > 0)")],
  ["only checks types", inProduct('assert.equal(typeof a, "number")')],
  ["has a test of its own", { ...helped, "test/same.test.js": 'import "../support/same.js";' }],
  ["the product imports", { ...helped, "src/a.js": 'import "../support/same.js";' }],
  ["nothing uses", { "support/same.js": SAME }],
  [
    "is exported",
    { ...helped, "package.json": '{ "exports": { "./same": { "import": "./dist/support/same.mjs" } } }' },
  ],
  ["is exported by a pattern", { ...helped, "package.json": '{ "exports": { "./*": "./support/*.js" } }' }],
  ["is a program", { ...helped, "package.json": '\uFEFF{ "bin": "support/same.js" }' }],
  ["a module under test imports", { "b.js": SAME, "a.js": 'import "./b.js"; f();', "c.test.js": 'import "./a.js";' }],
  ["a module under test reads", { "b.json": "", "a.js": 'read("./b.json");', "c.test.js": 'import "./a.js";' }],
  ["the product reads too", { ...readsFees, "src/a.js": 'import fees from "../data/fees.json";' }],
  ["the product finds in its folder", { ...readsFees, "src/a.js": "read(`../data/${name}.json`);" }],
  ["the product finds beside it", { ...readsFees, "data/load.js": 'read(name + ".json");' }],
  ["a script builds", { ...helped, "package.json": '{ "scripts": { "build": "esbuild support/same.js" } }' }],
  ["an image is built with", { ...readsFees, Dockerfile: "COPY data/ /srv/" }],
  [
    "is made for people",
    {
      "README.md": "",
      "logo.png": "",
      "public/a.html": "",
      "a.test.js": 'read("README.md", "public/a.html", "logo.png")',
    },
  ],
])("a file that %s is source", (_, files) => expect(rolesIn("node-test", files)).toEqual({}));

test.each<[string, Files]>([
  ["pytest", { "app/a.py": "assert a == b", "tests/test_b.py": "import app.a" }],
  ["pytest", { "app/a.py": "import pytest", "tests/test_a.py": "import app.a" }],
  ["pytest", { "app/a.py": "import pytest", "tests/test_b.py": "import app.a", "pyproject.toml": 'a = "app.a"' }],
  ["go", { "a.go": 'import "testing"\nfunc Same() {}', "b.go": "Same()", "c_test.go": "Same()" }],
  ["cargo", { "src/a.rs": "fn a() { assert!(b); }", "src/lib.rs": "#[cfg(test)]\nmod b;\npub mod a;" }],
])("%s: source that uses a test library is still source: %j", (id, files) => expect(rolesIn(id, files)).toEqual({}));

test("what the plan writes is source, unless it imports a library that is made for tests", () => {
  const declared = ["support/same.js", "data/fees.json"];
  expect(rolesIn("node-test", helped, declared)).toEqual({});
  expect(rolesIn("node-test", readsFees, declared)).toEqual({});
  expect(rolesIn("node-test", { ...helped, "support/same.js": MATCHER }, declared)).toEqual({
    "support/same.js": "test",
  });
});

test("the product's code is source under a test's name, but a helper that it borrows is not", () => {
  const named = { "src/app/tests.py": "def test_odd(value): pass", "src/app/a.py": "from .tests import test_odd" };
  expect(rolesIn("pytest", named)).toEqual({ "src/app/tests.py": "source" });
  expect(rolesIn("node-test", { "test/kit.js": "", "a.js": 'import "./test/kit.js";' })).toEqual({});
  expect(rolesIn("node-test", { "a/test/kit.js": "", "a/bench/b.js": 'import "../test/kit.js";' })).toEqual({});
});
