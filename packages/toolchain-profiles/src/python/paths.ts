import type { Profile } from "../profile.js";
import { fits } from "../repo-path.js";

/** The files in which pytest looks for its settings, in its own order. */
export const PYTEST_CONFIGS = [
  "pytest.toml",
  ".pytest.toml",
  "pytest.ini",
  ".pytest.ini",
  "pyproject.toml",
  "tox.ini",
  "setup.cfg",
];

/** Brunch's own cache for uv, under the user's home. */
export const UV_CACHE = ".cache/brunch-uv";

const MANIFESTS = [
  "{pyproject.toml,setup.cfg,setup.py,Pipfile}",
  "*{requirements,constraints}*.{txt,in}",
  "requirements/**/*.{txt,in}",
];

const CONFIG_FILES = [
  "conftest.py",
  "{pytest,.pytest}.{ini,toml}",
  "{tox.ini,tox.toml,noxfile.py,.env.test}",
  // Python or pytest runs these unasked, or in place of source.
  "{sitecustomize,usercustomize}{.*,/**}",
  "*.{pth,pyc,egg-link}",
  "*.{dist-info,egg-info}/**",
  "{ruff.toml,.ruff.toml,mypy.ini,.mypy.ini,pyrightconfig.json,ty.toml,.flake8,pylintrc,.pylintrc,.isort.cfg}",
  "{.coveragerc,.coveragerc.toml,.pre-commit-config.yaml}",
  "{uv.toml,poetry.toml,pip.conf,hatch.toml,hatch_build.py,pdm_build.py,.python-version}",
];

/** Modules that `python -m` would find before the real ones. Deeper in a package these names shadow nothing. */
const SHADOWS = ["", "src/", "lib/"].flatMap((folder) =>
  [".{py,so}", ".*.so", "/**"].map((ending) => `${folder}{pytest,_pytest,pluggy,iniconfig,mypy,ruff}${ending}`),
);

const anywhere = (globs: readonly string[]): string[] => globs.map((glob) => `**/${glob}`);

/** What each path of a Python project is. */
export const paths = {
  testFiles: anywhere(["{test_*,*_test,tests}.py", "{test,tests,__snapshots__}/**", "*.ambr"]),
  configFiles: [...anywhere(CONFIG_FILES), ...SHADOWS],
  manifests: anywhere(MANIFESTS),
  lockfiles: anywhere(["{uv.lock,poetry.lock,Pipfile.lock}"]),
  // An editable install leaves its egg-info among the source. Were that cleared, each check would install again.
  dependencyFolders: [".venv", "*.egg-info"],
  programFolders: [".venv/bin"],
  leftovers: [
    "__pycache__/",
    "*.pyc",
    ".pytest_cache/",
    ".mypy_cache/",
    ".ruff_cache/",
    ".hypothesis/",
    ".tox/",
    ".nox/",
    ".eggs/",
    ".coverage",
    ".coverage.*",
    "/coverage.xml",
    "/htmlcov/",
    "/venv/",
  ],
  caches: [
    ".local/share/uv/python",
    ...["pip", "pip-tools", "pypoetry", "pipenv", "virtualenv"].map((tool) => `Library/Caches/${tool}`),
  ],
  registrySettings: [
    ".pip/pip.conf",
    ".config/uv/uv.toml",
    ...[".config", "Library/Application Support"].flatMap((folder) => [
      `${folder}/pip/pip.conf`,
      `${folder}/pypoetry/config.toml`,
    ]),
  ],
  registryCredentials: [".config/pypoetry/auth.toml", "Library/Application Support/pypoetry/auth.toml"],
} satisfies Partial<Profile>;

const DESCRIBING = anywhere([...MANIFESTS, ...PYTEST_CONFIGS, "{mypy,.mypy}.ini", ".pre-commit-config.yaml"]).map(fits);

/** Whether a file tells what a project installs, or how pytest or mypy is set up. */
export const describesProject = (path: string): boolean =>
  /(\.(toml|cfg|ini|txt|in|yaml)|setup\.py|Pipfile)$/.test(path) &&
  !isInstalled(path) &&
  DESCRIBING.some((matches) => matches(path));

/** Whether a path belongs to an installed package, and not to the project. */
export const isInstalled = (path: string): boolean => /(^|\/)(\.venv|site-packages|node_modules)\//.test(path);
