import { PART_FUNCTION } from "../transcript.js";

/**
 * One test file that does not compile stops its whole package. `round` runs `go test` without the files listed in
 * $aside, and `set_aside PATTERN` adds to those until the rest compile.
 * $exec, if not empty, is run in place of each test binary.
 */
const ROUNDS = String.raw`last=$report.last aside=$report.aside overlay=$report.overlay
: >"$aside"; echo '{}' >"$overlay"
${PART_FUNCTION}

round() {
  go test -json -count=1 -vet=off -timeout=0 -failfast=false $flags -exec="$exec" -run="$run" -overlay="$overlay" "$@" \
    </dev/null >"$last" 2>&1
  status=$?
  part round; cat "$last"
  return $status
}

# Before Go 1.24, the compiler's words are not in events.
blamed() {
  sed -n -E -e '/^[{]/{' -e '/"Action":"build-output"/!d' -e 's/.*"Output":"//' -e '}' \
    -e 's/^([^[:space:]\\"][^\\":]*_test[.]go):[0-9]+.*/\1/p' "$last" | sort -u | grep -v -x -F -f "$aside"
}

unbuilt() {
  sed -n -E 's/^(.*"Output":")?FAIL(\\t|[[:space:]])([^ ]+) [[](build|setup) failed.*/\3/p' "$last" | sort -u
}

# Before Go 1.24, a file with no package clause stops the go command before it names any package.
set_aside() {
  while files=$(blamed); do
    packages=$(unbuilt)
    printf '%s\n' "$files" | tee -a "$aside" | while IFS= read -r file; do
      part aside "$file"; "$(go env GOROOT)/bin/gofmt" -e -l -- "$file" 2>&1 >/dev/null
    done
    { printf '{"Replace":{'; sed 's/.*/"&":""/' "$aside" | paste -s -d, -; echo '}}'; } >"$overlay"
    [ -n "$packages" ] || packages=$1
    packages=$(go list -e $flags -overlay="$overlay" \
      -f '{{if or .GoFiles .CgoFiles .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' $packages 2>/dev/null)
    [ -z "$packages" ] || round -skip= $packages
  done
}`;

/**
 * Goes around `go test PATTERN`, with $report, $flags and $run set, so that neither a compile error nor a panic in one
 * test file hides the others. The report has these parts:
 *
 * - `packages`: the files that Go compiles, which build tags and file names decide;
 * - `round`: the events of one `go test`;
 * - `aside FILE`: a test file with compile errors, left out of later rounds, and gofmt's words if it does not parse.
 */
export const TEST_SCRIPT = String.raw`exec=
${ROUNDS}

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
exit $first`;

/**
 * Goes around `go vet PATTERN`. Vet names only a package's first compile error, so with two targets that wait for their
 * code, the second would look new once the first is met. Such files are the suite's to report, and the rest is vetted.
 * A module with no package yet passes.
 */
export const VET_SCRIPT = String.raw`"$@" >/dev/null 2>&1 && exit
folder=$(mktemp -d) || exit
trap 'rm -r "$folder"' EXIT
report=$folder/vet flags= run= exec=true
${ROUNDS}
{ round "$3"; set_aside "$3"; } >/dev/null
packages=$(go list -e -overlay="$overlay" "$3") || exit
[ -z "$packages" ] || go vet -overlay="$overlay" "$3"`;
