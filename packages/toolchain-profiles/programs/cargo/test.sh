# The start of a script of `run` and `syntax` lines. The report has a part `run FILE` for each `cargo test`, and after
# one that fails, `syntax FILE`. Needs `part`, `parse`, $report and $checkout.
status=0
run() {
  part run "$1"; shift
  "$@" --no-fail-fast --message-format=json </dev/null || { status=$?; false; }
}
syntax() { part syntax "$1"; parse "$checkout/$1" "$2" "$report.rmeta"; }
command -v cargo >/dev/null || { echo "cargo is not on PATH" >&2; exit 127; }
exec >>"$report" 2>&1
