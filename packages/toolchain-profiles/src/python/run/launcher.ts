/** What the launcher reads from settings.json. Paths are absolute. */
export interface LaunchSettings {
  readonly checkout: string;
  readonly report: string;
  readonly venv: string;
  /** Folders that go first on Python's path. */
  readonly sources: readonly string[];
  readonly options: readonly string[];
}

/**
 * Stands in for `python -m pytest`, whose arguments it takes. It imports pytest and our plugin before the project is
 * on the path, so that no file of the project can take their place.
 */
export const LAUNCHER = String.raw`import json
import os
import sys


def main():
    here = os.path.dirname(os.path.abspath(__file__))
    with open(os.path.join(here, "settings.json"), encoding="utf-8") as file:
        settings = json.load(file)
    inherited = json.loads(os.environ.pop("BRUNCH_PYTEST_PATH", "[]"))
    sys.path[:] = [here] + sys.path + [folder for folder in inherited if folder not in sys.path]

    # pytest imports pdb later, when a code.py or cmd.py of the project's would break it.
    import pdb
    import pytest
    from brunch_own_source import use_own_source
    from brunch_plugin import Reporter, describe

    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(here)]
    use_own_source(settings["checkout"], settings["sources"])
    if os.path.realpath(sys.prefix) == os.path.realpath(settings["venv"]):
        os.environ["VIRTUAL_ENV"] = settings["venv"]
        os.environ["PATH"] = os.path.join(settings["venv"], "bin") + os.pathsep + os.environ.get("PATH", "")

    targets = sys.argv[3:]
    sys.argv[:] = [os.path.join(os.path.dirname(pytest.__file__), "__main__.py")] + targets
    reporter = Reporter(settings["report"], settings["checkout"], targets)
    try:
        code = int(pytest.main(settings["options"] + targets, plugins=[reporter]))
    except (Exception, SystemExit) as error:
        # pytest lets through what a plugin raises as it is imported.
        sys.stderr.write(describe(error))
        code = 1
    reporter.end()
    # 5 says that there were no tests, which the report says too.
    return 0 if code == 5 else code


if __name__ == "__main__":
    sys.exit(main())
`;

/**
 * A conftest.py with which the `pytest` on PATH starts the launcher in its own Python. That program may be a shim, a
 * wrapper or a script that ignores PYTHONPATH, so nothing but running it tells which Python that is.
 */
export const HANDOVER = String.raw`import json
import os
import sys

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_addoption(pluginmanager):
    # Until it is stopped, pytest's capture holds the standard streams.
    capture = pluginmanager.getplugin("capturemanager")
    if capture:
        capture.stop_global_capturing()
    here = os.path.dirname(os.path.abspath(__file__))
    folder = os.path.dirname(here)
    with open(os.path.join(folder, "settings.json"), encoding="utf-8") as file:
        python = os.path.join(json.load(file)["venv"], "bin", "python")
    # Only a set-up command of the user's own can have made that one.
    if not os.path.exists(python):
        python = sys.executable
        os.environ["BRUNCH_PYTEST_PATH"] = json.dumps([each for each in sys.path if each != here])
    os.execv(python, [python, os.path.join(folder, "launch.py"), "-m", "pytest"] + sys.argv[3:])
`;
