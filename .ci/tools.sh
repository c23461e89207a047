# Installs the programs that the tests run, and puts them on PATH. Source it from bash.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/brunch-ci"
export PATH="$tools/npm/bin:$PATH"

has() { command -v "$1" >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

from_debian=()
has bwrap || from_debian+=(bubblewrap)
has ssh-keygen || from_debian+=(openssh-client)
has script || from_debian+=(bsdutils)
if [ "${#from_debian[@]}" -gt 0 ]; then
  as_root apt-get update --quiet
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends "${from_debian[@]}"
fi

# Each of these is published on npm by its own makers.
[ -x "$tools/npm/bin/yarn" ] || npm install --global --prefix "$tools/npm" pnpm@10 yarn@1
