"""Stands in for `python -m pytest`, whose arguments it takes. It imports pytest and our plugin before the project is
on the path, so that no file of the project can take their place.
"""

import json
import os
import sys


def main():
    here = os.path.dirname(os.path.abspath(__file__))
    with open(os.path.join(here, "settings.json"), encoding="utf-8") as file:
        settings = json.load(file)
    inherited = json.loads(os.environ.pop("BRUNCH_PYTEST_PATH", "[]"))
    sys.path[:] = [here] + sys.path + [folder for folder in inherited if folder not in sys.path]

    # pytest imports pdb later, when a code.py or cmd.py of the project's would break it.
    import pdb  # noqa: F401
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
