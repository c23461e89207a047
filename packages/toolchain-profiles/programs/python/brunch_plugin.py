"""A pytest plugin that writes a line of JSON for each event as it happens, so that a run which dies still says where.
JUnit is written only at the end, has no deselected tests, and calls an unexpected pass a pass.
"""

import json
import os
import traceback
from os import getpid

import pytest

# What would cut a run short, narrow it, move it to other processes, wait for a person or rewrite a snapshot.
# -m and --deselect are left alone, since projects often use them to keep tests away from live services.
OPTIONS = dict(
    maxfail=0, keyword="", lf=False, failedfirst=False, newfirst=False,
    stepwise=False, stepwise_skip=False, stepwise_reset=False, continue_on_collection_errors=True,
    collectonly=False, setuponly=False, setupplan=False, showfixtures=False, show_fixtures_per_test=False,
    usepdb=False, trace=False, tbstyle="short", color="no",
    numprocesses=0, dist="no", distload=False, tx=[], looponfail=False,
    no_cov=True, testmon=False, picked=None, splits=None, group=None,
    update_snapshots=False, snapshot_update=False, force_regen=False, regen_all=False,
)
# These two names are general enough for a project to have taken them.
OWNED = dict(splits="pytest-split", group="pytest-split")

EXITS = (SystemExit, pytest.exit.Exception)


def path_of(node):
    return str(getattr(node, "path", None) or node.fspath)


def parses(path):
    try:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    except Exception:
        pass
    return True


def describe(error):
    """A traceback without the frames of pytest and of the import system."""
    own = ("/_pytest/", "/pluggy/", "/importlib/", "<frozen ", os.path.dirname(__file__))
    frames = [each for each in traceback.extract_tb(error.__traceback__) if not any(w in each.filename for w in own)]
    return "".join(traceback.format_list(frames) + traceback.format_exception_only(type(error), error))


def conftest_of(error):
    return str(error.path) if type(error).__name__ == "ConftestImportFailure" else ""


def cause_of(error):
    """pytest wraps what a conftest.py or a test module raised."""
    wrapped = type(error).__name__ in ("ConftestImportFailure", "CollectError")
    return (error.__cause__ or error) if wrapped else error


class Reporter:
    def __init__(self, report, checkout, targets):
        # Taken now, as tests replace open() and json.dumps.
        self.file = open(report, "ab")
        self.encode = json.JSONEncoder().encode
        self.pid = getpid()
        self.checkout = checkout
        self.targets = targets
        self.items = {}
        self.by_nodeid = {}
        self.finished = False

    def write(self, type, **event):
        # A forked child that finds its way back into pytest does not speak for the run.
        if getpid() == self.pid:
            self.file.write(self.encode(dict(event, type=type)).encode() + b"\n")
            self.file.flush()

    def end(self):
        self.write("end", finished=self.finished)

    def override(self, config, options):
        for name, value in OPTIONS.items():
            if hasattr(options, name) and (name not in OWNED or config.pluginmanager.has_plugin(OWNED[name])):
                setattr(options, name, value)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config):
        self.override(early_config, early_config.known_args_namespace)
        self.write("conftests")
        outcome = yield
        error = outcome.excinfo and outcome.excinfo[1]
        self.write("collected")
        # A usage error that wraps nothing is about the command or the environment, and no test's fault.
        if error and not (isinstance(error, pytest.UsageError) and error.__cause__ is None):
            cause = cause_of(error)
            kind = "crash" if isinstance(cause, EXITS) else "load"
            self.write("fault", path=conftest_of(error), folder=self.checkout, kind=kind, text=describe(cause))
            self.finished = True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config):
        self.override(config, config.option)
        if self.targets:
            config.args[:] = self.targets
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_make_collect_report(self, collector):
        path = path_of(collector)
        is_file = os.path.isfile(path)
        self.write("collecting", path=path if is_file else "")
        outcome = yield
        self.write("collected")
        if outcome.excinfo:
            error = outcome.excinfo[1]
            if not isinstance(error, EXITS):
                return
            # pytest would give up on every other file too.
            outcome.force_result(pytest.CollectReport(collector.nodeid, "failed", describe(error), []))
        else:
            call = getattr(outcome.get_result(), "call", None)
            error = call and call.excinfo and call.excinfo.value
        report = outcome.get_result()
        if report.skipped and is_file:
            self.write("skipped-file", path=path)
        elif report.failed:
            broken = path.endswith(".py") and is_file and not parses(path)
            kind = "syntax" if broken else "crash" if isinstance(cause_of(error), EXITS) else "load"
            text = describe(cause_of(error)) if error else report.longreprtext
            self.write("fault", path=conftest_of(error) or path, folder="" if is_file else path, kind=kind, text=text)

    def pytest_itemcollected(self, item):
        # By identity, as a conftest.py may change a node's id. Holding the item keeps its identity from being reused.
        if id(item) not in self.items:
            self.items[id(item)] = item
            name = item.nodeid.partition("::")[2] or item.name
            escaped = self.checkout.encode("unicode_escape").decode()
            self.write("test", id=id(item), path=path_of(item), name=name.replace(escaped, self.checkout))

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtestloop(self, session):
        for item in session.items:
            self.pytest_itemcollected(item)
            self.by_nodeid[item.nodeid] = id(item)
        outcome = yield
        self.finished = outcome.excinfo is None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item):
        self.by_nodeid[item.nodeid] = id(item)
        self.write("started", id=id(item))
        outcome = yield
        if outcome.excinfo:
            self.write("stopped", text=describe(outcome.excinfo[1]))

    def pytest_runtest_logreport(self, report):
        outcome = "skipped" if hasattr(report, "wasxfail") and not report.failed else report.outcome
        text = "" if outcome in ("passed", "skipped") else report.longreprtext
        self.write("phase", id=self.by_nodeid.get(report.nodeid), when=report.when, outcome=outcome, text=text)
