# Goes around `cargo clean`, and names the repository's own packages: those with no `source` in the lockfile.
[ -d target ] || exit 0
exec "$@" $(awk -F'"' '
  /^name = / { name = $2 }
  /^source = / { name = "" }
  /^\[/ { if (name != "") print "--package=" name; name = "" }
  END { if (name != "") print "--package=" name }' Cargo.lock)
