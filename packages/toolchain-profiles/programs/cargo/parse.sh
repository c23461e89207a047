# `parse FILE EDITION OUTPUT`. Rust parses the whole of a file before it obeys an attribute that empties it, so only a
# syntax error fails this.
parse() {
  { printf '#![cfg(any())] '; cat "$1"; } | rustc --edition="$2" --crate-type=lib --emit=metadata -o "$3" -
}
