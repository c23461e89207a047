# Goes around `go vet PATTERN`, after rounds.sh. Vet names only a package's first compile error, so with two targets
# that wait for their code, the second would look new once the first is met. Such files are the suite's to report, and
# the rest is vetted. A module with no package yet passes.
"$@" >/dev/null 2>&1 && exit
folder=$(mktemp -d) || exit
trap 'rm -r "$folder"' EXIT
report=$folder/vet flags= run= exec=true
start_rounds
{ round "$3"; set_aside "$3"; } >/dev/null
packages=$(go list -e -overlay="$overlay" "$3") || exit
[ -z "$packages" ] || go vet -overlay="$overlay" "$3"
