# Puts the tool $installed in place of the project's wrapper, "$1", when that cannot start. A wrapper downloads its tool
# from a host that a machine with only a registry's mirror does not reach.
if [ "$1" != "$installed" ] && ! "$1" --version > /dev/null 2>&1; then
  echo "brunch: $1 cannot start, so the installed $installed is used" >&2
  shift; set -- "$installed" "$@"
fi
