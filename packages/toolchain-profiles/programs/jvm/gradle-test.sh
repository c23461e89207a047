# Goes around `gradle test`, after set-aside.sh.
round() { BRUNCH_REPORTS="$reports" "$@" --continue --console=plain --init-script "$folder/reports.gradle"; }
run_setting_aside "$@"
report_no_tests
