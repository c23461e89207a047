import picomatch from "picomatch";
import { expect, test } from "vitest";
import { detectProfile } from "../src/index.js";
import type { NewTest } from "../src/profile.js";
import { goMod } from "./go-project.js";
import { contextOf, type Files, listingOf, profileOf } from "./project.js";

const { toolchain, testFiles, configFiles } = profileOf("go");
const mod = goMod("app");
const web = { "package.json": { scripts: { test: "vitest" } } };

test.each<[string, Files, string | undefined, string?]>([
  ["a module", { "go.mod": mod }, "go"],
  ["a workspace", { "go.work": "use ./a", "a/go.mod": mod, "package.json": {} }, "go"],
  ["modules in folders", { "a/go.mod": mod, "b/go.mod": mod }, "go"],
  ["a part of a module", { "go.mod": mod, "api/a_test.go": "" }, "go", "api"],
  ["a tool in another language's project", { ...web, "tool/go.mod": mod, "tool/a_test.go": "" }, "node-vitest"],
  ["two suites at the root", { ...web, "go.mod": mod, "a_test.go": "" }, undefined],
  ["a fixture", { "testdata/go.mod": mod }, undefined],
])("detection of %s", (_, files, id, root) => {
  const detection = detectProfile(listingOf(files), root);
  expect(detection.ok ? detection.profile.id : undefined).toBe(id);
});

test("a path that go test would never run is refused as a target", () => {
  const refused = "a.go a/testdata/a_test.go _a/a_test.go .a_test.go vendor/a/a_test.go a_windows_test.go a_js_test.go";
  const fine = ["a_test.go", "new/windows_test.go", "a_linux_test.go"];
  const context = contextOf({ "go.mod": mod });
  expect([...refused.split(" "), ...fine].filter((path) => !toolchain.targetProblem(context, path))).toEqual(fine);
  expect(toolchain.targetProblem(contextOf({}, "api"), "a_test.go")).toContain("outside");
});

test.each<[string, NewTest["kind"], string[], Files, string]>([
  ["parse-dates", "unit-test", ["README.md", "dates/parse.go"], {}, "dates/parse_dates_test.go"],
  ["parse", "unit-test", ["internal/dates"], { "internal/dates/parse_test.go": "" }, "internal/dates/parse_2_test.go"],
  ["export-js", "unit-test", [], {}, "export_js_unit_test.go"],
  ["api", "integration-test", ["a/a.go"], {}, "a/api_integration_test.go"],
  ["api", "integration-test", ["a/a.go"], { "test/e2e/a_test.go": "" }, "test/e2e/api_test.go"],
])("the %s %s near %j gets a path that Go runs", (name, kind, near, files, expected) => {
  const context = contextOf({ "go.mod": mod, ...files });
  expect(toolchain.targetFor!(context, { name, kind, near })).toBe(expected);
  expect(toolchain.targetProblem(context, expected)).toBeUndefined();
});

test("dependencies in go.mod are free, and what decides the tests is guarded", () => {
  const read = (more: string) => toolchain.readManifest("go.mod", goMod("app", more));
  const free = 'toolchain go1.24.0\nrequire (\n\t"a.io/b" v1.0.0 // indirect\n)\nreplace a.io/b => ../b\nexclude ()\n';
  expect(read(free)).toMatchObject({ dependencies: { "a.io/b": "v1.0.0", "replace a.io/b": "../b" } });
  expect(read(free)?.guarded).toEqual({ module: "app" });
  const tricks = "ignore ./hard\ngodebug panicnil=1\nreplace github.com/stretchr/testify => ./lenient\n";
  expect(Object.keys(read(tricks)!.guarded)).toEqual([
    "module",
    "ignore",
    "godebug",
    "replace github.com/stretchr/testify",
  ]);
  expect(read("godebug panicnil=1\n")?.rest).toBe(read("")?.rest);
  expect(["require (\n", "<<<<<<< ours\n"].map(read)).toEqual([undefined, undefined]);
  expect(toolchain.readManifest("go.work", "go 1.21\nuse ./a\n")?.guarded).toEqual({});
});

test("tests, fixtures and lint settings are frozen at any depth, and golangci-lint is a gate where it is configured", () => {
  const source = ["a.go", "latest.go", "a/testing.go", "go.mod"];
  const frozen = ["a_test.go", "a/testdata/fuzz/x", "a/out.golden", "internal/testutil/db.go", "a/.golangci.yml"];
  const isFrozen = picomatch([...testFiles, ...configFiles], { dot: true });
  expect([...source, ...frozen].filter((path) => isFrozen(path))).toEqual(frozen);
  const gates = toolchain.gates(contextOf({ "go.mod": mod, ".golangci.yml": "" }));
  expect(gates.map(({ name }) => name)).toEqual(["vet", "golangci-lint"]);
});
