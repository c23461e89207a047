# Goes around `go test PATTERN`, after rounds.sh, so that neither a compile error nor a panic in one test file hides
# the others. The report has these parts:
#   packages    the files that Go compiles, which build tags and file names decide
#   round       the events of one `go test`
#   aside FILE  a test file with compile errors, left out of later rounds, and gofmt's words if it does not parse
exec=
start_rounds

# Each package whose test binary died, with the tests that are done and the one that it died in.
broken_off() {
  awk -F'"' '
    $14 == "Output" && $16 ~ /^(PASS|FAIL)\\n$/ { closed[$12] = 1 }
    $14 == "Test" {
      top = $16; sub(/\/.*/, "", top); latest[$12] = top
      if (top == $16 && $8 ~ /^(pass|fail|skip)$/) over[$12] = over[$12] top "|"
    }
    END { for (name in latest) if (!closed[name]) print name, over[name] latest[name] }' "$1"
}

go list -e $flags -json=ImportPath,Dir,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles "$3" >"$last" || exit
exec >"$report"
part packages; cat "$last"
round -skip= "$3"; first=$?
set_aside "$3"

broken_off "$report" | while read -r package names; do
  skip=$names tries=0
  while [ -n "$names" ] && [ $((tries += 1)) -le 25 ]; do
    round -skip="^($skip)\$" "$package"
    names=$(broken_off "$last" | cut -d' ' -f2) skip="$skip|$names"
  done
done
part end
exit $first
