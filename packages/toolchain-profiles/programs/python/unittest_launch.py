"""Stands in for `python`, and runs the module or script that it is given. It listens to whatever suite that runs, with
whatever runner, and writes a JUnit report only if the suite came to its end.
"""

import json
import os
import re
import runpy
import sys
import traceback
import unittest
from importlib import import_module
from xml.etree import ElementTree

from brunch_own_source import use_own_source

HERE = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(HERE, "settings.json"), encoding="utf-8") as settings_file:
    SETTINGS = json.load(settings_file)

cases = []
suites = {"running": 0, "ended": 0}


def flatten(suite):
    if not isinstance(suite, unittest.BaseTestSuite):
        return [suite]
    return [test for each in suite if each is not None for test in flatten(each)]


def file_of_module(name):
    paths = [os.path.join(folder, *name.split(".")) for folder in sys.path]
    files = [path + ending for path in paths for ending in (".py", "/__init__.py")]
    return next((os.path.abspath(file) for file in files if os.path.isfile(file)), "")


def parses(file):
    try:
        with open(file, "rb") as source:
            compile(source.read(), file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def case_of(test):
    if type(test).__module__ == "unittest.loader":
        # The loader's stand-in for a module that failed to import, or skipped itself.
        file = file_of_module(test._testMethodName)
        return {"file": file, "name": "(the whole file)", "type": "load" if not file or parses(file) else "syntax"}
    module, file = getattr(test, "_brunch_origin", None) or origin_of(sys.modules.get(type(test).__module__))
    name = test.id()
    return {"file": file, "name": name[len(module) + 1 :] if name.startswith(module + ".") else name, "id": name}


def origin_of(module):
    file = getattr(module, "__file__", None)
    return getattr(module, "__name__", ""), os.path.abspath(file) if file else ""


def listen(result, tests):
    by_test = {id(test): case_of(test) for test in tests}
    own = list(by_test.values())
    cases.extend(own)

    def note(test, status, text=""):
        case = by_test.get(id(getattr(test, "test_case", test))) or by_test.get(id(test))
        if case is None:
            if status != "failed":
                return
            # A hook of a class or a module, described as "setUpClass (module.Class)".
            owner = test.id().rpartition("(")[2].rstrip(")") + "."
            file = next((each["file"] for each in own if each.get("id", "").startswith(owner)), "")
            case = {"file": file, "name": test.id(), "type": "crash"}
            cases.append(case)
        if case.get("status") != "failed" and (status != "passed" or "status" not in case):
            case["status"] = status
        case["text"] = case.get("text", "") + text

    def failed(test, error):
        frames = error[2]
        while frames and "__unittest" in frames.tb_frame.f_globals:
            frames = frames.tb_next
        note(test, "failed", "".join(traceback.format_exception(error[0], error[1], frames)))

    def hook(name, listener):
        original = getattr(result, name)

        def both(*args, **named):
            listener(*args, **named)
            return original(*args, **named)

        setattr(result, name, both)

    hook("addSuccess", lambda test: note(test, "passed"))
    hook("addSkip", lambda test, reason: note(test, "skipped"))
    hook("addExpectedFailure", lambda test, error: note(test, "skipped"))
    hook("addUnexpectedSuccess", lambda test: note(test, "failed", "It was expected to fail, and passed."))
    hook("addFailure", failed)
    hook("addError", failed)
    hook("addSubTest", lambda test, subtest, error: error and failed(test, error))


def instrument():
    run = unittest.TestSuite.run
    from_module = unittest.TestLoader.loadTestsFromModule
    from_name = unittest.TestLoader.loadTestsFromName

    def run_suite(self, result, *args, **named):
        # An inner suite is part of the outer one, or something that a test runs for itself.
        if suites["running"]:
            return run(self, result, *args, **named)
        # Held until the end, so that no other object takes the id of a test that has run.
        tests = flatten(self)
        listen(result, tests)
        suites["running"] = 1
        outcome = run(self, result, *args, **named)
        suites.update(running=0, ended=suites["ended"] + 1)
        return outcome

    def load_module(self, module, *args, **named):
        # A doctest, or a class from elsewhere, belongs to the file that brought it into the suite.
        suite = from_module(self, module, *args, **named)
        for test in flatten(suite):
            if isinstance(test, unittest.TestCase):
                vars(test).setdefault("_brunch_origin", origin_of(module))
        return suite

    def load_name(self, name, module=None):
        # Discovery goes on past a module that raises, and loading by name would not.
        if name in SETTINGS["modules"]:
            try:
                import_module(name)
            except unittest.SkipTest as skip:
                return unittest.loader._make_skipped_test(name, skip, self.suiteClass)
            except (Exception, SystemExit):
                return unittest.loader._make_failed_import_test(name, self.suiteClass)[0]
        return from_name(self, name, module)

    unittest.TestSuite.run = run_suite
    unittest.TestLoader.loadTestsFromModule = load_module
    unittest.TestLoader.loadTestsFromName = load_name


def write_report():
    def legible(text):
        text = re.sub(r'  File "(%s|<frozen )[^\n]*\n(    [^\n]*\n)*' % re.escape(HERE), "", text)
        return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "?", text)

    suite = ElementTree.Element("testsuite")
    for case in cases:
        element = ElementTree.SubElement(suite, "testcase", file=case["file"], name=legible(case["name"]))
        if case.get("status") == "failed":
            ElementTree.SubElement(element, "failure", type=case.get("type", "")).text = legible(case["text"])
        elif case.get("status") != "passed":
            ElementTree.SubElement(element, "skipped")
    ElementTree.ElementTree(suite).write(SETTINGS["report"], encoding="utf-8")


def main():
    words = sys.argv[1:]
    is_module = words[0] == "-m"
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(HERE)]
    use_own_source(SETTINGS["checkout"], SETTINGS["sources"])
    sys.path.insert(0, os.getcwd() if is_module else os.path.dirname(os.path.abspath(words[0])))
    sys.argv[:] = words[1:] if is_module else words
    instrument()
    process = os.getpid()
    try:
        if is_module:
            runpy.run_module(words[1], run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(words[0], run_name="__main__")
    except SystemExit as end:
        # 5 says that there were no tests, which the report says too.
        if end.code != 5 or any(case.get("status") == "failed" for case in cases):
            raise
    finally:
        if suites["ended"] and not suites["running"] and os.getpid() == process:
            write_report()


if __name__ == "__main__":
    main()
