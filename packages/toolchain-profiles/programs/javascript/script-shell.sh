# A shell for a package manager to run scripts with. It runs none, and writes the variables of the script $BRUNCH_SCRIPT
# to $brunch_file. $brunch_loader is the quoted start of a command that loads more variables, or is empty.
[ "${npm_lifecycle_event:=$BRUNCH_SCRIPT}" = "$BRUNCH_SCRIPT" ] || exit 0
export npm_lifecycle_event PATH="$brunch_programs:$PATH"
unset BRUNCH_SCRIPT npm_config_script_shell pnpm_config_script_shell YARN_SCRIPT_SHELL npm_config_loglevel
eval "set -- $brunch_loader"
exec "$@" sh -c 'env -0 >"$0"' "$brunch_file"
