import type { Invocation, RunnerOutput, TestInvocation } from "../profile.js";
import { absolute } from "../repo-path.js";
import { assigned, wrapped } from "../shell.js";
import type { RecipeRun } from "./recipe.js";

/** How to run a command that stops for any test file that does not compile. */
export interface SetAside {
  /** For `grep -E`: the lines of output that name, by its absolute path, a file that does not compile. */
  readonly errors: string;
  /** The files that may be set aside, from the repository root. */
  readonly sources: readonly string[];
  /** Leave an empty file, for a build that lists its sources. */
  readonly emptied?: boolean;
  /** Shell that runs once, first. Like the next two, it has `$folder` and `$reports`. */
  readonly prelude?: string;
  /** Shell that stands for the command, `"$@"`. */
  readonly round?: string;
  /** Shell that runs once, last, with the last round's exit code in `$status`. */
  readonly after?: string;
}

const AGAIN = "brunch: running again without the test files that do not compile";

/**
 * Runs a command, and again without the test files that it could not compile, so that the others get a verdict of
 * their own. The files are put back at the end.
 */
export function settingAside(
  { place, files, folder, destination }: RecipeRun,
  { errors, sources, emptied = false, prelude = "", round = '"$@"', after = "" }: SetAside,
  invocation: Invocation,
): Invocation & Pick<TestInvocation, "files"> {
  const lines = (paths: readonly string[]): string =>
    paths.map((path) => `${absolute(place.checkout, path)}\n`).join("");
  const script = `${assigned({ folder, reports: destination, errors })}
${prelude}
put_back() {
  count=0
  while IFS= read -r file; do count=$((count + 1)); cp "$folder/aside-$count" "$file"; done < "$folder/aside.txt"
}
trap put_back EXIT
trap 'exit 143' INT TERM
count=0
while :; do
  touch "$folder/started"
  { ${round}
    echo $? > "$folder/status"; } 2>&1 | tee "$folder/round.txt"
  status=$(cat "$folder/status")
  [ "$status" != 0 ] || break
  grep -aE "$errors" "$folder/round.txt" | grep -aoFf "$folder/sources.txt" | sort -u |
    grep -vxFf "$folder/aside.txt" > "$folder/broken.txt" || break
  # No other round is needed once every target has failed.
  [ ! -s "$folder/targets.txt" ] || grep -qvxF -f "$folder/aside.txt" -f "$folder/broken.txt" "$folder/targets.txt" || break
  while IFS= read -r file; do
    count=$((count + 1))
    cp -p "$file" "$folder/aside-$count" && printf '%s\\n' "$file" >> "$folder/aside.txt" || exit
    ${emptied ? ': > "$file"' : 'rm "$file"'}
  done < "$folder/broken.txt"
  echo "${AGAIN}"
done
${after}
exit "$status"`;
  return {
    ...wrapped(script, invocation),
    files: {
      [`${folder}/sources.txt`]: lines(sources),
      [`${folder}/targets.txt`]: lines(files),
      [`${folder}/aside.txt`]: "",
    },
  };
}

/** For `after`, with a runner that writes no report when it finds no test. */
export const REPORT_NO_TESTS = `[ "$status" != 0 ] || echo '<testsuite/>' > "$reports/none.xml"`;

/** The output of the round that counts. */
export const lastRound = ({ stdout }: RunnerOutput): string => stdout.split(AGAIN).at(-1) ?? "";

/** The output of each round that failed. */
export const failedRounds = ({ stdout, exitCode }: RunnerOutput): string[] =>
  stdout.split(AGAIN).slice(0, exitCode === 0 ? -1 : undefined);
