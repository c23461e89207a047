# Goes around `mvn test`, after set-aside.sh.

# A failing test, or a module that fails, must not keep the other modules' tests from running.
run_setting_aside "$@" -fae -Dmaven.test.failure.ignore=true -DfailIfNoTests=false -Dstyle.color=never

# No property moves Surefire's reports, so those that the last round wrote are copied, each under its own path.
find . \( -name .git -o -name '*classes' -o -name junitreports \) -prune -o \
  -name 'TEST-*.xml' -newer "$folder/started" -print | while IFS= read -r file; do
  mkdir -p "$reports/${file%/*}" && cp "$file" "$reports/$file" || exit
done || exit
report_no_tests
