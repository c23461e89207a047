import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import type { Invocation } from "../src/profile.js";
import { type Files, outline, profileOf, projectOf } from "./project.js";
import { PACKAGED, wheelhouse } from "./pytest-wheels.js";

function offline(files: Files, root = "") {
  const project = projectOf("pytest", files, { root });
  const { env } = wheelhouse();
  const must = (...invocations: readonly Invocation[]) => {
    for (const invocation of invocations) {
      const { status, stderr } = project.run(invocation, env);
      expect(status, stderr).toBe(0);
    }
  };
  const read = (file: string) => fs.readFileSync(path.join(project.checkout, file), "utf8");
  return { ...project, env, must, read, setUp: () => must(...project.toolchain.setup(project.context())) };
}

describe.skipIf(!hasTool("uv") || !hasTool("pytest"))("a real install", () => {
  test("pip installs the files, the groups and the project, and a local package is never a stale copy", () => {
    const project = offline({
      "pyproject.toml": `${PACKAGED}scripts = { hello = "app:main" }
optional-dependencies = { test = ["tiny"], gpu = ["not-on-the-index"] }
[dependency-groups]
dev = [{ include-group = "more" }]
more = ["other"]
`,
      "requirements-dev.txt": "./libs/local\n",
      "libs/local/pyproject.toml": PACKAGED.replace('"app"', '"local"'),
      "libs/local/src/local.py": "value = 'old'\n",
      "src/app/__init__.py": "def main(): print('hello')\n",
      "tests/test_a.py": `import subprocess, local, other, tiny
def test_a(): assert (local.value, subprocess.check_output("hello")) == ("new", b"hello\\n")
`,
    });
    project.setUp();
    project.write("libs/local/src/local.py", "value = 'new'\n");
    expect(outline(project.test())).toEqual(["passed tests/test_a.py: test_a"]);

    project.must({ argv: ["uv", "pip", "uninstall", "pytest"], cwd: "" });
    expect(project.test()).toMatchObject({ complete: false, tests: [], faults: [{ file: "" }] });
  });

  test("the scaffold installs before it has any code", () => {
    const project = offline(profileOf("pytest").scaffold);
    project.setUp();
    project.write("src/a.py", "");
    project.write("tests/test_a.py", "def test_a(): import a\n");
    expect(outline(project.test())).toEqual(["passed tests/test_a.py: test_a"]);
  });

  test("uv with no lockfile writes none", () => {
    const project = offline({
      "pyproject.toml": `${PACKAGED}[dependency-groups]\ntest = ["tiny"]\n[tool.uv]\ndev-dependencies = ["other"]\n`,
      "src/app.py": "",
      "tests/test_a.py": "def test_a(): import app, other, tiny\n",
    });
    project.setUp();
    expect(outline(project.test())).toEqual(["passed tests/test_a.py: test_a"]);
    expect(project.context().listing.files).not.toContain("uv.lock");
    expect(project.toolchain.relock(project.context())).toEqual([]);
  });

  test("uv holds a workspace to its lockfile, and an agent's edit of a hard link does not reach it", () => {
    const member = (needs: string) => `${PACKAGED}dependencies = [${needs}]\noptional-dependencies.test = ["pytest"]\n`;
    const project = offline(
      {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["packages/*"]\n',
        "packages/a/pyproject.toml": member(""),
        "packages/a/src/app.py": "",
        "packages/a/tests/test_a.py": "import tiny\ndef test_a(): assert tiny.value == 'tiny'\n",
      },
      "packages/a",
    );
    project.must({ argv: ["uv", "lock"], cwd: "" });
    project.write("packages/a/pyproject.toml", member('"tiny"'));
    const [sync] = project.toolchain.setup(project.context());
    expect(project.run(sync!, project.env).stderr).toContain("--locked");
    project.must(...project.toolchain.relock(project.context()));
    const lock = project.read("uv.lock");

    project.must({ argv: ["uv", "pip", "install", "--link-mode=hardlink", "--target=../agent", "tiny"], cwd: "" });
    project.write("../agent/tiny.py", "value = 'edited'\n");
    project.setUp();
    expect(outline(project.test())).toEqual(["passed packages/a/tests/test_a.py: test_a"]);
    expect(project.read("uv.lock")).toBe(lock);
    const installed = project.context().listing.files.find((file) => file.endsWith("site-packages/tiny.py"));
    expect(fs.statSync(path.join(project.checkout, installed!)).nlink).toBe(1);
  });
});
