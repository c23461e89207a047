import { execFileSync } from "node:child_process";
import { scratchFolder } from "../../../tools/testing/scratch-folder.js";

const BUILD = String.raw`
import os, re, sys, zipfile
from importlib.metadata import distribution
from packaging.requirements import Requirement

def wheel(name, version, metadata, files):
    stem = "%s-%s" % (re.sub(r"[-_.]+", "_", name).lower(), version)
    info = {"METADATA": metadata, "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"}
    files = {**files, **{"{info}/" + key: text for key, text in info.items()}, "{info}/RECORD": ""}
    files = {key.replace("{info}", stem + ".dist-info"): data for key, data in files.items()}
    files[stem + ".dist-info/RECORD"] = "".join('"%s",,\n' % key for key in files)
    with zipfile.ZipFile(os.path.join(sys.argv[1], stem + "-py3-none-any.whl"), "w") as archive:
        for key, data in files.items():
            archive.writestr(key, data)

names = ["pytest", "setuptools"]
for name in names:
    found = distribution(name)
    needs = [Requirement(each) for each in found.requires or []]
    needs = [each.name for each in needs if not each.marker or each.marker.evaluate({"extra": ""})]
    names += [each for each in needs if each not in names]
    # Most of Pygments is lexers for other languages, and each install would compile them.
    unwanted = r"^\.\.|\.pyc$|^[^/]*-info/|/tests/|^pygments/lexers/(?!(__init__|_mapping|python|diff)\.)"
    files = {str(each): each.read_binary() for each in found.files if not re.search(unwanted, str(each))}
    files["{info}/entry_points.txt"] = found.read_text("entry_points.txt") or ""
    metadata = "Metadata-Version: 2.1\nName: %s\nVersion: %s\n" % (name, found.version)
    wheel(name, found.version, metadata + "".join("Requires-Dist: %s\n" % each for each in needs), files)

for name in ["tiny", "other"]:
    wheel(name, "1.0", "Metadata-Version: 2.1\nName: %s\nVersion: 1.0\n" % name, {name + ".py": "value = %r\n" % name})
`;

/**
 * A folder of wheels to stand in for an index: the pytest and setuptools of `python3`, and the packages `tiny` and
 * `other`, each with a `value` that is its name. `env` points pip and uv at it, and away from the network.
 */
export function wheelhouse() {
  const folder = scratchFolder();
  execFileSync("python3", ["-c", BUILD, folder]);
  const pip = { PIP_NO_INDEX: "1", PIP_FIND_LINKS: folder, PIP_CONFIG_FILE: "/dev/null" };
  return { folder, env: { ...pip, UV_OFFLINE: "1", UV_FIND_LINKS: folder, UV_PYTHON_DOWNLOADS: "never" } };
}

/** The start of a pyproject.toml for a distribution named `app`. */
export const PACKAGED = `[build-system]
requires = ["setuptools"]
build-backend = "setuptools.build_meta"

[project]
name = "app"
version = "1"
requires-python = ">=3.9"
`;
