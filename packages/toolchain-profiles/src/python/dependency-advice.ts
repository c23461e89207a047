/** For the conventions of every Python profile. */
export const DEPENDENCY_ADVICE = `Add a dependency with \`uv add NAME\` where there is a uv.lock, \`poetry add NAME\` with Poetry, or \`pipenv install NAME\` with a Pipfile.
Otherwise write it beside the others in pyproject.toml, setup.cfg or the requirements file (a new requirements.txt if there are none), and run \`.venv/bin/python -m pip install NAME\`, or \`uv pip install NAME\` if .venv has no pip.
Install nothing outside .venv; make it with \`python3 -m venv .venv\` if need be. What no manifest declares is not there when the tests are judged.`;
