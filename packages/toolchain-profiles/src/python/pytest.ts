import type { Stack } from "../stack.js";
import { gates } from "./gates.js";
import { regenerate, relock, setupWith } from "./install/setup.js";
import { readManifest } from "./manifests/manifest.js";
import { describesProject, paths } from "./paths.js";
import { targetCommand, testCommand, tests } from "./run/invocation.js";
import { signs } from "./signs.js";
import { targetFor, targetProblem } from "./targets.js";

/** For the conventions of every Python profile. */
export const DEPENDENCY_ADVICE = `Add a dependency with \`uv add NAME\` where there is a uv.lock, \`poetry add NAME\` with Poetry, or \`pipenv install NAME\` with a Pipfile.
Otherwise write it beside the others in pyproject.toml, setup.cfg or the requirements file (a new requirements.txt if there are none), and run \`.venv/bin/python -m pip install NAME\`, or \`uv pip install NAME\` if .venv has no pip.
Install nothing outside .venv; make it with \`python3 -m venv .venv\` if need be. What no manifest declares is not there when the tests are judged.`;

const conventions = `Tests use pytest: functions named test_*, with plain assert, in files named as the project's others are (test_*.py by default).
Do not use skip, skipif, importorskip or xfail, or a marker that the project's addopts leaves out. Never call os._exit or pytest.exit, or sys.exit at import.
Every conftest.py is frozen, new ones too: put fixtures in the test file or in a helper module beside it. Parameter ids must be the same on every run.
${DEPENDENCY_ADVICE}`;

// With no build system there is nothing to build before the first package exists, and both pip and uv can install it.
const pyproject = `[project]
name = "app"
version = "0.1.0"
requires-python = ">=3.9"
dependencies = []

[dependency-groups]
dev = ["pytest>=8,<10"]

[tool.pytest.ini_options]
testpaths = ["tests"]
pythonpath = ["src", "."]
`;

/** pytest, in a virtual environment of each worktree's own. */
export const pytest: Stack = {
  profile: {
    ...paths,
    id: "pytest",
    conventions,
    scaffold: { "pyproject.toml": pyproject, ".gitignore": ".venv/\n__pycache__/\n.pytest_cache/\n*.egg-info/\n" },
    // PYTHONPATH, VIRTUAL_ENV and PYTEST_ADDOPTS are left out: they lead to the user's checkout, or change the run.
    passEnv: ["PYENV_ROOT", "PYENV_VERSION", "ASDF_*", "MISE_DATA_DIR"],
    // Not PIP_* or UV_* whole: some of those say where to install, and would name the user's own environment.
    installEnv: [
      ...["INDEX_URL", "EXTRA_INDEX_URL", "NO_INDEX", "FIND_LINKS", "TRUSTED_HOST", "CERT", "CLIENT_CERT"]
        .concat("PROXY", "CONFIG_FILE", "KEYRING_PROVIDER", "TIMEOUT", "DEFAULT_TIMEOUT", "RETRIES")
        .map((name) => `PIP_${name}`),
      ...["INDEX*", "DEFAULT_INDEX", "EXTRA_INDEX_URL", "FIND_LINKS", "OFFLINE", "INSECURE_HOST", "NATIVE_TLS"]
        .concat("SYSTEM_CERTS", "HTTP_*", "CONFIG_FILE", "KEYRING_PROVIDER", "EXCLUDE_NEWER", "PYTHON*")
        .map((name) => `UV_${name}`),
      ...["HTTP_BASIC_*", "REPOSITORIES_*", "CERTIFICATES_*"].map((name) => `POETRY_${name}`),
      "PIPENV_PYPI_MIRROR",
      "REQUESTS_CA_BUNDLE",
    ],
    toolchain: {
      setup: (context) => setupWith(["pytest"], context),
      relock,
      regenerate,
      gates,
      build: () => [],
      tests,
      testCommand,
      targetCommand,
      targetProblem,
      targetFor,
      readManifest,
    },
  },
  wantsText: describesProject,
  signs,
};
