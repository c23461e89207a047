"""A conftest.py with which the `pytest` on PATH starts the launcher in its own Python. That program may be a shim, a
wrapper or a script that ignores PYTHONPATH, so nothing but running it tells which Python that is.
"""

import json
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
