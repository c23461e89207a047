import { firstIn, type Listing } from "../../listing.js";
import { join, relative } from "../../repo-path.js";
import { environmentOf } from "../install/environment.js";

/** Scripts with which a reusable app runs its tests. */
export const OWN_SCRIPTS = ["runtests.py", "run_tests.py", "tests/runtests.py"];

/** How a Django project runs its tests. */
export interface DjangoScript {
  /** The file that shows it, from the repository root. */
  readonly file: string;
  /** What `python` is given, before any label. */
  readonly words: readonly string[];
}

/** The project's own script if it has one, else its manage.py, else Django's with the settings of its tests. */
export function djangoScriptOf(listing: Listing, root: string): DjangoScript | undefined {
  const own = OWN_SCRIPTS.map((name) => join(root, name)).find((file) =>
    /\bdjango\b/.test(listing.texts.get(file) ?? ""),
  );
  if (own !== undefined) return { file: own, words: [relative(root, own)] };
  const manage = firstIn(listing, root, ["manage.py", "tests/manage.py"]);
  // Flask projects have had scripts of that name too.
  if (manage !== undefined && !/\bflask/i.test(listing.texts.get(manage) ?? ""))
    return { file: manage, words: [relative(root, manage), "test"] };
  const settings = firstIn(listing, root, ["tests/settings.py"]);
  if (settings === undefined || !environmentOf(listing, root).has("django")) return undefined;
  return { file: settings, words: ["-m", "django", "test", "--settings=tests.settings"] };
}
