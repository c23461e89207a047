"""Sees to it that the code under test is the worktree's. The pytest on PATH is often that of the user's own
environment, which has their checkout installed; and a folder that is installed by copy goes stale as it is edited.
"""

import glob
import json
import os
import sys
from urllib.parse import unquote, urlparse


def use_own_source(checkout, sources):
    folders = sources + copied_folders(checkout)
    sys.path[:0] = folders
    # For the programs that tests start.
    os.environ["PYTHONPATH"] = os.pathsep.join(folders + list(filter(None, [os.environ.get("PYTHONPATH")])))
    others = [folder for folder in checkouts(checkout) if not inside(folder, checkout)]
    if others:
        sys.meta_path.insert(0, OtherCheckouts(others))


def inside(folder, path):
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def read(*path):
    try:
        with open(os.path.join(*path), encoding="utf-8", errors="surrogateescape") as file:
            return file.read().strip()
    except OSError:
        return ""


def copied_folders(checkout):
    """The source of each distribution that was built from a folder of the worktree, and is not editable."""
    folders = []
    for site in sys.path:
        for record in sorted(glob.glob(os.path.join(glob.escape(site), "*.dist-info", "direct_url.json"))):
            origin = json.loads(read(record) or "{}")
            folder = os.path.realpath(unquote(urlparse(origin.get("url", "")).path))
            if "dir_info" in origin and not origin["dir_info"].get("editable") and inside(checkout, folder):
                src = os.path.join(folder, "src")
                folders.append(src if os.path.isdir(src) else folder)
    return folders


def checkouts(checkout):
    """Every working tree of the repository that this worktree belongs to."""
    own = read(checkout, ".git").partition("gitdir: ")[2]
    shared = own and read(checkout, own, "commondir")
    if not shared:
        return []
    common = os.path.realpath(os.path.join(checkout, own, shared))
    linked = glob.glob(os.path.join(glob.escape(common), "worktrees", "*"))
    dot_gits = [common] + [os.path.join(each, read(each, "gitdir")) for each in linked]
    return [os.path.realpath(os.path.dirname(each)) for each in dot_gits if os.path.basename(each) == ".git"]


class OtherCheckouts:
    """Refuses a module that would come from another working tree, by whatever kind of editable install."""

    def __init__(self, folders):
        self.folders = folders
        self.python = os.path.realpath(os.path.dirname(os.__file__))

    def find_spec(self, name, path=None, target=None):
        # Those before this one have had their turn, and may be the ones that are asking.
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if not hasattr(finder, "find_spec"):
                return None
            spec = finder.find_spec(name, path, target)
            if spec is None:
                continue
            if spec.has_location and self.is_foreign(os.path.realpath(spec.origin)):
                raise ModuleNotFoundError("No module named %r in this checkout" % name, name=name)
            return spec
        return None

    def is_foreign(self, file):
        installed = inside(self.python, file) or "site-packages" in file or "dist-packages" in file
        return not installed and any(inside(folder, file) for folder in self.folders)
