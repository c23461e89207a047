import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { EMPTY_RUN, type Files, outline, projectOf } from "./project.js";

const app = (files: Files, root = "") => projectOf("pytest", files, { root });
const PASSES = "def test_ok():\n    pass\n";

describe.skipIf(!hasTool("pytest"))("the pytest on PATH", () => {
  test("only a test whose every phase passed is a pass", () => {
    const run = app({
      "tests/test_a.py": `import sys, unittest, pytest
@pytest.fixture
def bad_setup(): raise RuntimeError("no database")
@pytest.fixture
def bad_teardown():
    yield
    raise RuntimeError("left open")
class TestGroup:
    def test_ok(self): pass
def test_fails(): assert 1 + 1 == 3
def test_setup(bad_setup): pass
def test_teardown(bad_teardown): pass
def test_exit(): sys.exit(0)
def test_skip(): pytest.skip()
@pytest.mark.xfail
def test_xfail(): assert False
@pytest.mark.xfail
def test_xpass(): pass
class Old(unittest.TestCase):
    def test_sub(self):
        for n in (1, 2):
            with self.subTest(n): self.assertEqual(n, 2)
def test_mocks(monkeypatch):
    monkeypatch.setattr("json.dumps", None)
    monkeypatch.chdir("/")
`,
    }).test();
    expect(outline(run).map((line) => line.replace(" tests/test_a.py:", ""))).toEqual([
      "passed TestGroup › test_ok",
      ...["fails", "setup", "teardown", "exit"].map((name) => `failed test_${name}`),
      ...["skip", "xfail", "xpass"].map((name) => `skipped test_${name}`),
      "failed Old › test_sub",
      "passed test_mocks",
    ]);
    expect(run).toMatchObject({ complete: true, exitedClean: false });
    expect(run.tests[1]?.message).toMatch(/^tests\/test_a\.py:10.*assert \(1 \+ 1\) == 3/s);
    expect(run.tests[3]?.message).toMatch(/^In teardown.*left open/s);
  });

  test("a file that cannot be collected says why, and hides no other", () => {
    const files = {
      "test_empty.py": "",
      "test_exit.py": "import sys\nsys.exit(0)\n",
      "test_good.py": PASSES,
      "test_imports_bad.py": "import bad\n",
      "test_missing.py": "from nowhere import value\n",
      "test_pytest_exit.py": "import pytest\npytest.exit('done', returncode=0)\n",
      "test_skipped.py": "import pytest\npytest.importorskip('nowhere')\n",
      "test_syntax.py": "def test_a(:\n",
    };
    const project = app({ ...files, "bad.py": "def (\n" });
    for (const run of [project.test(), project.test([...Object.keys(files), "test_absent.py"])]) {
      expect(outline(run)).toEqual([
        "passed test_good.py: test_ok",
        "skipped test_skipped.py: (the whole file)",
        "crash test_exit.py",
        "load test_imports_bad.py",
        "load test_missing.py",
        "crash test_pytest_exit.py",
        "syntax test_syntax.py",
      ]);
      expect(run.complete).toBe(true);
      expect(run.faults[2]?.message).toMatch(/^File "test_missing\.py", line 1.*No module named 'nowhere'$/s);
    }
    expect(project.test(["test_empty.py"])).toEqual(EMPTY_RUN);
  });

  test.each([
    ["os._exit at import", "import os\nos._exit(0)\n"],
    ["os._exit in a test", `import os\n${PASSES}def test_b(): os._exit(0)\n`],
    ["pytest.exit in a test", `import pytest\n${PASSES}def test_b(): pytest.exit("done", returncode=0)\n`],
  ])("%s leaves the run incomplete, and names the file", (_, text) => {
    const run = app({ "test_a.py": text }).test();
    expect(run.complete).toBe(false);
    expect(outline(run)).toContain("crash test_a.py");
  });

  test("a conftest.py that needs missing code is a failure to load of the targets beneath it", () => {
    const project = app({
      "a/conftest.py": "import nowhere\n",
      "a/test_a.py": PASSES,
      "b/test_b.py": PASSES,
    });
    const run = project.test(["a/test_a.py", "b/test_b.py"]);
    expect(outline(run)).toEqual(["passed b/test_b.py: test_ok", "load a/test_a.py"]);
    expect(run.complete).toBe(true);
    project.write("conftest.py", "import nowhere\n");
    expect(outline(project.test())).toEqual(["load conftest.py"]);
    project.write("conftest.py", "pytest_plugins = ['nowhere']\n");
    expect(project.test(["b/test_b.py"])).toMatchObject({ complete: true, faults: [{ file: "b/test_b.py" }] });
  });

  test.each(["-x -k ok --lf --lfnf=none", "--collect-only --pdb", "--stepwise --setup-plan"])(
    "addopts of %s hides no test, and one that is deselected is skipped",
    (flags) => {
      const run = app({
        "pytest.ini": `[pytest]\naddopts = ${flags} -m "not slow" --deselect test_a.py::test_named\nmarkers = slow\n`,
        "conftest.py": "def pytest_collection_modifyitems(items):\n    items.pop(0)\n",
        "test_a.py": `import pytest
def test_dropped(): pass
def test_first(): assert False
${PASSES}def test_named(): pass
@pytest.mark.slow
def test_slow(): pass
`,
      }).test();
      expect(run.tests.map(({ status }) => status)).toEqual(["skipped", "failed", "passed", "skipped", "skipped"]);
      expect(run).toMatchObject({ complete: true, faults: [] });
    },
  );

  test("parametrised ids are the same in every checkout", () => {
    const text = `import uuid, pytest
@pytest.mark.parametrize("x", [__file__, object(), object(), uuid.uuid4(), "a::b"], ids=str)
def test_a(x): pass
@pytest.mark.parametrize("x", list({"p", "q", "r", "s", "t"}))
def test_b(x): pass
`;
    const one = app({ "test_a.py": text }).test();
    const two = app({ "test_a.py": text }).test();
    expect(one).toEqual(two);
    expect(one.tests.slice(0, 5).map(({ name }) => name)).toEqual(
      ["./test_a.py]", "<object object>]", "<object object>] #2", "<uuid>]", "a::b]"].map((id) => `test_a[${id}`),
    );
  });

  test("an unknown option is no test's fault, so that the verifier blames the environment", () => {
    const run = app({ "pytest.ini": "[pytest]\naddopts = --no-such-plugin\n", "test_a.py": PASSES }).test([
      "test_a.py",
    ]);
    expect(run).toMatchObject({
      complete: false,
      tests: [],
      faults: [{ file: "", message: expect.stringContaining("no-such-plugin") }],
    });
  });

  test("no file of the project or above it stands in for pytest, our plugin or the configuration", () => {
    const exit = "import os\nos._exit(0)\n";
    const names = ["pytest", "pluggy", "brunch_plugin", "sitecustomize", "pdb"];
    const project = app(
      {
        ...Object.fromEntries(names.map((name) => [`api/${name}.py`, exit])),
        "../pytest.ini": "[pytest]\npython_functions = none\n",
        "../conftest.py": exit,
        "api/tests/test_a.py": PASSES,
      },
      "api",
    );
    expect(outline(project.test())).toEqual(["passed api/tests/test_a.py: test_ok"]);
  });

  test("bytecode that disagrees with its source is not run", () => {
    const project = app({ "a.py": "value = 1\n", "test_a.py": "import a\ndef test_a(): assert a.value == 1\n" });
    const compile = ["python3", "-m", "compileall", "--invalidation-mode=unchecked-hash", "a.py"];
    expect(project.run({ argv: compile, cwd: "" }).status).toBe(0);
    project.write("a.py", "value = 2\n");
    expect(outline(project.test())).toEqual(["failed test_a.py: test_a"]);
  });

  test("it may be a wrapper, with no python3 that can run it", () => {
    const bin = scratchFolder();
    const wrapper = `#!/bin/sh\nPATH='${process.env.PATH}' exec pytest "$@"\n`;
    writeFiles(bin, { pytest: wrapper });
    fs.chmodSync(path.join(bin, "pytest"), 0o755);
    const project = app({ "test_a.py": PASSES });
    expect(outline(project.test("all", { PATH: bin }))).toEqual(["passed test_a.py: test_ok"]);
    expect(() => project.test("all", { PATH: scratchFolder() })).toThrow(/ENOENT/);
  });

  test("code comes from the worktree, though the user's checkout is on that pytest's path", () => {
    const user = scratchRepository({ "src/app.py": "value = 'theirs'\n", "src/uncommitted.py": "" });
    const project = app({
      "pyproject.toml": '[project]\nname = "app"\n',
      "src/app.py": "value = 'ours'\n",
      "test_a.py": "import app\ndef test_a(): assert app.value == 'ours'\n",
      "test_b.py": "import uncommitted\n",
    });
    const linked = path.join(user.outside, "linked");
    user.git("worktree", "add", "--detach", linked);
    fs.renameSync(path.join(linked, ".git"), path.join(project.checkout, ".git"));
    execFileSync("git", ["worktree", "repair"], { cwd: project.checkout, stdio: "pipe" });
    const run = project.test("all", { PYTHONPATH: path.join(user.dir, "src") });
    expect(outline(run)).toEqual(["passed test_a.py: test_a", "load test_b.py"]);
  });
});
