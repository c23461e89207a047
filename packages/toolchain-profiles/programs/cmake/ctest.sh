# Goes around `ctest`, after set-aside.sh: configures with the flags in $configure, builds, and runs the tests that were
# built even if others were not. $reports also gets the list of tests, as $list, and the sources of each program.
export LC_MESSAGES=C CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
api="$folder/build/.cmake/api/v1"
mkdir -p "$api/query" && : > "$api/query/codemodel-v2" || exit
cmake -S . -B "$folder/build" -G "Unix Makefiles" $configure || exit
cp "$api"/reply/target-*.json "$reports"

round() { cmake --build "$folder/build" -- -k; }
# The build lists its sources, so a file must stay.
take_away() { : > "$1"; }
run_setting_aside

cd "$folder/build" && ctest --show-only=json-v1 > "$reports/$list" || exit
"$@" --test-output-size-passed 1000000 --output-junit "$reports/ctest.xml" || status=$?
[ -f "$reports/ctest.xml" ] || [ "$status" != 0 ] || echo '<testsuite/>' > "$reports/ctest.xml"
