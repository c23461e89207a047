# Runs its command, and then puts the files in $files back as they were, or removes those that were not there.
kept=$(mktemp -d) || exit
for file in $files; do [ ! -f "$file" ] || cp -p "$file" "$kept" || exit; done
"$@"; status=$?
for file in $files; do if [ -f "$kept/$file" ]; then cp -p "$kept/$file" .; else rm -f "$file"; fi; done
rm -r "$kept"; exit $status
