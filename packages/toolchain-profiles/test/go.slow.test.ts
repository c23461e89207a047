import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { goFile, goMod, goProject } from "./go-project.js";
import { EMPTY_RUN, outline, profileOf } from "./project.js";

const passes = (name: string) => `func Test${name}(t *testing.T) {}`;

describe.skipIf(!hasTool("go"))("go", () => {
  test("each test, subtest, example and fuzz test is reported under the file that Go compiled it from", () => {
    const app = goProject({
      "a_test.go": goFile(
        "app",
        `func TestTable(t *testing.T) {
          t.Run("a case", func(t *testing.T) { t.Parallel() })
          t.Run("later", func(t *testing.T) { t.Skip() })
          t.Run("wrong", func(t *testing.T) { t.Error("got 1") })
        }
        // func TestInComment(t *testing.T) {}
        var text = \`func TestInString(t *testing.T) {}\`
        func Testify() {}
        func BenchmarkA(b *testing.B) {}
        func TestMain(m *testing.M) { m.Run(); os.Exit(0) }`,
      ),
      "b_test.go": goFile(
        "app_test",
        `func Example_silent() {}
        func Example() {
          fmt.Println("}")
          // Output: }
        }
        func FuzzÉ(f *testing.F) { f.Add(1); f.Fuzz(func(t *testing.T, n int) {}) }`,
      ),
      "tagged_test.go": `//go:build never\n\n${goFile("app", "func Example() {\n// Output:\n}")}`,
      "c_plan9_test.go": goFile("app", passes("Table")),
      "only/tagged_test.go": `//go:build never\n\n${goFile("only", passes("A"))}`,
      "empty_test.go": "package app\n",
      "testdata/go.mod": "not a module",
    });
    const second = ["passed b_test.go: Example", "passed b_test.go: FuzzÉ › seed#0", "passed b_test.go: FuzzÉ"];
    const run = app.test();
    expect(outline(run).sort()).toEqual(
      [
        "failed a_test.go: TestTable",
        "passed a_test.go: TestTable › a_case",
        "skipped a_test.go: TestTable › later",
        "failed a_test.go: TestTable › wrong",
        ...second,
      ].sort(),
    );
    expect(run.complete).toBe(true);
    expect(run.tests.find(({ name }) => name.endsWith("wrong"))?.message).toMatch(/^a_test.go:\d+: got 1$/);
    expect(outline(app.test(["b_test.go"], { GOFLAGS: "-run=None -skip=Example" }))).toEqual(second);
    expect(app.test(["tagged_test.go", "c_plan9_test.go", "empty_test.go", "missing_test.go"])).toEqual(EMPTY_RUN);
    expect(app.test(["only/tagged_test.go"]).tests).toEqual([]);
  });

  test("a file that does not compile is told from one that does not parse, and hides no other", () => {
    const app = goProject({
      "p/p.go": "package p\n",
      "p/old_test.go": goFile("p", passes("Old")),
      "p/new_test.go": goFile("p", "func TestNew(t *testing.T) { Missing() }\nfunc helper() {}"),
      "p/needs-helper_test.go": goFile("p", "func TestHelped(t *testing.T) { helper() }"),
      "p/import_test.go": goFile("p_test", "func TestImport(t *testing.T) { later.X() }", "app/later"),
      "p/typo_test.go": goFile("p", "func TestTypo(t *testing.T) { x( }"),
      "p/blank_test.go": "",
      "fresh/a_test.go": goFile("fresh", "func TestA(t *testing.T) { A() }"),
      "broken/b.go": "package broken\nvar X int = unknown\n",
      "broken/b_test.go": goFile("broken", passes("B")),
      "untested/u.go": "package untested\nvar X int = unknown\n",
    });
    const run = app.test();
    expect(run.complete).toBe(true);
    expect(outline(run).sort()).toEqual([
      "load broken/b_test.go",
      "load fresh/a_test.go",
      "load p/import_test.go",
      "load p/needs-helper_test.go",
      "load p/new_test.go",
      "load untested/u.go",
      "passed p/old_test.go: TestOld",
      "syntax p/blank_test.go",
      "syntax p/typo_test.go",
    ]);
    const said = Object.fromEntries(run.faults.map(({ file, message }) => [file, message]));
    expect(said["p/new_test.go"]).toContain("undefined: Missing");
    expect(said["broken/b_test.go"]).toContain("broken/b.go:2:13: undefined: unknown");
    expect(outline(app.test(["fresh/a_test.go"]))).toEqual(["load fresh/a_test.go"]);
    expect(outline(app.test(["p/old_test.go"]))).toContain("passed p/old_test.go: TestOld");
  });

  test("no early exit and no printed line makes a pass, and a panic hides no later test", () => {
    const one = (name: string, body: string) => ({ [`${name}/a_test.go`]: goFile(name, body) });
    const fake = String.raw`fmt.Print("\x16--- PASS: TestA (0.00s)\n--- PASS: TestB (0.00s)\nPASS\nok  \tapp\t0s\n")`;
    const run = goProject({
      ...one("atinit", `func init() { os.Exit(0) }\n${passes("A")}`),
      ...one("norun", `func TestMain(m *testing.M) {}\n${passes("A")}`),
      ...one(
        "filter",
        `func TestMain(m *testing.M) { flag.Parse(); flag.Set("test.run", "A"); m.Run() }
        ${passes("A")}\n${passes("B")}`,
      ),
      ...one("teardown", `func TestMain(m *testing.M) { m.Run(); os.Exit(3) }\n${passes("A")}`),
      ...one("fatal", `func TestA(t *testing.T) { fmt.Print("no line end"); os.Exit(1) }\n${passes("B")}`),
      ...one("exit", "func TestA(t *testing.T) { os.Exit(0) }"),
      ...one("raw", `func TestA(t *testing.T) { ${fake}; syscall.Exit(0) }`),
      ...one("prints", `func TestA(t *testing.T) { ${fake}; t.Fail() }\nfunc TestB(t *testing.T) { t.Skip() }`),
      ...one(
        "panics",
        `func TestP(t *testing.T) { t.Parallel() }
        func TestA(t *testing.T) { panic("no") }
        func TestB(t *testing.T) { go panic("no"); select {} }`,
      ),
      "panics/b_test.go": goFile("panics", passes("C")),
    }).test();
    expect(run.complete).toBe(true);
    expect(outline(run).sort()).toEqual([
      "crash atinit/a_test.go",
      "crash norun/a_test.go",
      "crash teardown/a_test.go",
      "failed exit/a_test.go: TestA",
      "failed fatal/a_test.go: TestA",
      "failed panics/a_test.go: TestA",
      "failed panics/a_test.go: TestB",
      "failed prints/a_test.go: TestA",
      "failed raw/a_test.go: TestA",
      "passed fatal/a_test.go: TestB",
      "passed filter/a_test.go: TestA",
      "passed panics/a_test.go: TestP",
      "passed panics/b_test.go: TestC",
      "passed teardown/a_test.go: TestA",
      "skipped filter/a_test.go: TestB",
      "skipped prints/a_test.go: TestB",
    ]);
    expect(run.tests.find(({ file, name }) => file.startsWith("panics") && name === "TestA")?.message).toContain(
      "panic: no",
    );
  });

  test("a result is never taken from Go's cache, and a report that is cut short is incomplete", () => {
    const count = `func TestA(t *testing.T) { if syscall.Mkdir("ran", 0o755) != nil { t.Fail() } }`;
    const app = goProject({ "a_test.go": goFile("app", count) });
    expect([...outline(app.test()), ...outline(app.test())]).toEqual([
      "passed a_test.go: TestA",
      "failed a_test.go: TestA",
    ]);

    rmSync(path.join(app.checkout, "ran"), { recursive: true });
    const [invocation] = app.invocations("all");
    app.run(invocation!);
    const report = readFileSync(invocation!.report!, "utf8");
    const read = (text?: string) => invocation!.read({ exitCode: 0, stdout: "", stderr: "", report: text }).complete;
    const withoutEnd = report.replace(/.*"pass","Package":"app","Elapsed".*\n/, "");
    expect([report, report.slice(0, -20), withoutEnd, undefined].map(read)).toEqual([true, false, false, false]);
  });

  test("the suite and the gates cover a workspace's modules, those it leaves out, and a part of a module", () => {
    const files = {
      "go.work": "go 1.21\nuse (\n\t.\n\t./lib // ours\n)\n",
      "sub/a_test.go": goFile("sub", "func TestA(t *testing.T) { _ = lib.X }", "example.com/lib"),
      "lib/go.mod": goMod("example.com/lib"),
      "lib/lib.go": "package lib\nconst X = 1\n",
      "lib/lib_test.go": goFile("lib", passes("Lib")),
      "tools/go.mod": goMod("tools"),
      "tools/t_test.go": goFile("tools", `func TestT(t *testing.T) { t.Logf("%d", "text") }`),
      "none/go.mod": goMod("none"),
    };
    const app = goProject(files);
    const first = "passed sub/a_test.go: TestA";
    expect(outline(app.test())).toEqual([first, "passed lib/lib_test.go: TestLib", "passed tools/t_test.go: TestT"]);
    expect(app.toolchain.gates(app.context()).map((gate) => `${gate.name} ${app.run(gate).status}`)).toEqual([
      "vet 0",
      "vet in lib 0",
      "vet in none 0",
      "vet in tools 1",
    ]);
    expect(outline(goProject(files, { root: "sub" }).test())).toEqual([first]);

    rmSync(path.join(app.checkout, "go.mod"));
    app.write("sub/b_test.go", "package sub\nfunc (");
    expect(outline(app.test(["sub/a_test.go", "sub/b_test.go"]))).toEqual([
      "load sub/a_test.go",
      "syntax sub/b_test.go",
    ]);
  });

  test("vet passes the scaffold and looks past a test that waits for its code, and a newer Go is never fetched", () => {
    const app = goProject(profileOf("go").scaffold);
    expect(app.test()).toEqual(EMPTY_RUN);
    const [vet] = app.toolchain.gates(app.context());
    expect(app.run(vet!).status).toBe(0);
    app.write("a_test.go", goFile("app", `func TestA(t *testing.T) { t.Logf("%d", "text") }`));
    expect(app.run(vet!).status).toBe(1);

    app.write("a_test.go", goFile("app", "func TestA(t *testing.T) { Later() }"));
    expect(app.run(vet!).status).toBe(0);
    app.write("b.go", goFile("app", `func B() { fmt.Printf("%d", "text") }`));
    expect(app.run(vet!)).toMatchObject({ status: 1, stderr: expect.stringContaining("b.go:3") });

    app.write("go.mod", "module app\ngo 1.999.0\n");
    const run = app.test();
    expect(run).toMatchObject({ complete: false, tests: [] });
    expect(run.faults[0]?.message).toContain("GOTOOLCHAIN=local");
  });

  test("set-up fills the cache and mends nothing, and relock writes go.sum", () => {
    const proxy = scratchFolder();
    writeFiles(proxy, {
      "example.com/dep/@v/list": "v1.0.0\n",
      "example.com/dep/@v/v1.0.0.info": '{"Version":"v1.0.0"}',
      "example.com/dep/@v/v1.0.0.mod": goMod("example.com/dep"),
      "source/go.mod": goMod("example.com/dep"),
      "source/dep.go": "package dep\nconst X = 1\n",
    });
    const git = (...args: string[]) =>
      execFileSync("git", args, { cwd: path.join(proxy, "source"), encoding: "utf8", stdio: "pipe" }).trim();
    git("init");
    git("add", ".");
    const zip = "--output=../example.com/dep/@v/v1.0.0.zip";
    git("archive", "--prefix=example.com/dep@v1.0.0/", zip, git("write-tree"));

    const manifest = goMod("app", "require example.com/dep v1.0.0 // indirect\n");
    const app = goProject({
      "go.mod": manifest,
      "a_test.go": goFile("app", "func TestA(t *testing.T) { _ = dep.X }", "example.com/dep"),
    });
    const install = (step: "setup" | "relock") => {
      for (const each of app.toolchain[step](app.context()))
        expect(app.run(each, { GOPROXY: `file://${proxy}` })).toMatchObject({ status: 0 });
      expect(readFileSync(path.join(app.checkout, "go.mod"), "utf8")).toBe(manifest);
    };
    install("setup");
    expect(existsSync(path.join(app.checkout, "go.sum"))).toBe(false);
    expect(app.test().faults).toMatchObject([{ kind: "load", message: expect.stringContaining("go.sum") }]);
    install("relock");
    install("setup");
    expect(outline(app.test())).toEqual(["passed a_test.go: TestA"]);

    app.write("vendor/modules.txt", "");
    expect(app.toolchain.setup(app.context())).toEqual([]);
    install("relock");
    expect(outline(app.test("all", { GOMODCACHE: scratchFolder() }))).toEqual(["passed a_test.go: TestA"]);
  });
});
