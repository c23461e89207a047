# Installs the programs that the tests run, and puts them on PATH. Source it from bash.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/brunch-ci"
export PATH="$tools/npm/bin:$tools/conda/bin:$PATH:$tools/actionlint/bin:$tools/gradle/bin:$tools/dotnet/lib/dotnet:$tools/forge/bin"

has() { command -v "$1" >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

from_debian=()
has bwrap || from_debian+=(bubblewrap)
has git-lfs || from_debian+=(git-lfs)
has git-crypt || from_debian+=(git-crypt)
has openssl || from_debian+=(openssl)
has ssh-keygen || from_debian+=(openssh-client)
has script || from_debian+=(bsdutils)
has spin || from_debian+=(spin)
has cc || from_debian+=(gcc libc6-dev)
has dot || from_debian+=(graphviz)
has chromium || from_debian+=(chromium fonts-inter)
has zsh || from_debian+=(zsh)
has fish || from_debian+=(fish)
has cargo || from_debian+=(cargo)
has javac || from_debian+=(default-jdk-headless)
has mvn || from_debian+=(maven)
has rspec || from_debian+=(ruby-rspec)
has rake || from_debian+=(rake)
has bundle || from_debian+=(ruby-bundler)
has phpunit || from_debian+=(phpunit)
has composer || from_debian+=(composer)
has ctest || from_debian+=(cmake)
has make || from_debian+=(make)
has c++ || from_debian+=(g++)
[ -d /usr/include/gtest ] || from_debian+=(libgtest-dev)
if [ "${#from_debian[@]}" -gt 0 ]; then
  as_root apt-get update --quiet
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends "${from_debian[@]}"
fi

# Each of these is published on npm by its own makers.
if ! [ -x "$tools/npm/bin/opencode" ]; then
  npm install --global --prefix "$tools/npm" --allow-scripts=bun,deno,opencode-ai \
    pnpm@10 yarn@1 bun@1 deno@2 opencode-ai@1.19.5
fi

# Debian has no uv, ruff or Temporal, and its Go and pytest are older than those that people use.
if ! [ -x "$tools/conda/bin/temporal" ] || ! [ -x "$tools/conda/bin/ruff" ]; then
  has micromamba || { echo "Install micromamba: Go, uv, pytest, ruff and Temporal come from conda-forge." >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge \
    go-nocgo uv python=3.12 pip pytest ruff temporalio-cli
fi

has actionlint || micromamba create --yes --quiet --prefix "$tools/actionlint" --override-channels --channel conda-forge actionlint shellcheck

# Debian's Gradle is 4.4, and it has no .NET. Gradle takes the machine's Java, which has the machine's certificates.
has gradle || micromamba create --yes --quiet --prefix "$tools/gradle" --override-channels --channel conda-forge --no-deps gradle=9
has dotnet || micromamba create --yes --quiet --prefix "$tools/dotnet" --override-channels --channel conda-forge dotnet-sdk=10

# Debian has no glab, and its gh is years old.
{ has gh && has glab; } || micromamba create --yes --quiet --prefix "$tools/forge" --override-channels --channel conda-forge gh glab
