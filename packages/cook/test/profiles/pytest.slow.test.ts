import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { hasTool } from "../../../../tools/testing/tool-availability.js";
import { PACKAGED, wheelhouse } from "../../../toolchain-profiles/test/pytest-wheels.js";
import { branchOf, journalOf, planOf, project, sliceOf, stepsOf } from "../project.js";
import { cookPastFalseGreens } from "./false-greens.js";

const target = "tests/test_a.py";
const BASE = { "tests/test_base.py": "def test_base():\n    pass\n" };
const WRONG = "value = 'wrong'\n";
const SKIP_ALL = `import pytest
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.skip)
`;

test.skipIf(!hasTool("pytest"))("pytest cooks a slice, and none of its runner's false greens counts", async () => {
  const app = project({}, { base: { ...BASE, "pytest.ini": "[pytest]\npythonpath = src\n" } });
  const run = await cookPastFalseGreens(app, {
    profile: "pytest",
    target,
    writes: ["src/a.py"],
    hollowTests: {
      missing: {},
      empty: { [target]: "" },
      "all skipped": { [target]: "import pytest\n@pytest.mark.skip\ndef test_a():\n    assert False\n" },
      "exits at import": { [target]: "import os\nos._exit(0)\n" },
    },
    tests: { [target]: "from a import value\n\ndef test_a():\n    assert value == 'a'\n" },
    hollowCode: {
      "exits at import": { "src/a.py": "import os\nos._exit(0)\n" },
      "a conftest.py that skips all": { "src/a.py": WRONG, "conftest.py": SKIP_ALL },
    },
    code: { "src/a.py": "value = 'a'\n" },
  });
  expect(app.files(branchOf(run))).toEqual(["pytest.ini", "src/a.py", target, "tests/test_base.py"]);
});

test.skipIf(!hasTool("uv") || !hasTool("pytest")).each([
  ["uv", "uv add tiny", ["uv.lock"]],
  ["pip", "echo tiny > requirements.txt && .venv/bin/python -m pip install tiny", ["requirements.txt"]],
])("with %s, a slice adds a dependency, and nothing that set-up leaves is delivered", async (manager, add, added) => {
  const base = {
    ...BASE,
    "pyproject.toml": `${PACKAGED}dependencies = []\n\n[dependency-groups]\ndev = ["pytest"]\n`,
    "src/app/__init__.py": "",
  };
  const wheels = wheelhouse();
  const app = project({}, { base });
  // The sandbox has a temporary folder of its own, through which only the home and the repository show.
  const folder = `${app.env.HOME}/wheels`;
  renameSync(wheels.folder, folder);
  const env = { ...app.env, ...wheels.env, PIP_FIND_LINKS: folder, UV_FIND_LINKS: folder };
  if (manager === "uv") {
    execFileSync("uv", ["lock"], { cwd: app.dir, env, stdio: "pipe" });
    app.commit({});
  }
  const agent = app.program(`
if (task.role === "test-writer") write({ "${target}": "from app.a import value\\ndef test_a(): assert value == 'tiny'\\n" });
if (task.role === "code-writer") {
  write({ "src/app/a.py": "from tiny import value\\n" });
  // The first time, it is installed and not declared.
  sh(/No module named 'tiny'/.test(prompt) ? "${add}" : "uv pip install tiny");
  sh(".venv/bin/python -m pytest ${target}");
}`);
  const slice = sliceOf("a", { writes: ["src/app/a.py"], verification: [{ kind: "unit-test", target }] });
  const run = await app.start(planOf([slice], { profile: undefined }), {
    agent,
    env,
    confine: hasTool("bwrap") ? "on" : "auto",
  });

  expect(app.files(branchOf(run))).toEqual([...Object.keys(base), ...added, "src/app/a.py", target].sort());
  expect(stepsOf(run, "a").filter((step) => step.startsWith("green"))).toEqual(["green failed", "green passed"]);
  expect(JSON.stringify(journalOf(run))).not.toContain("Set-up leaves");
});
