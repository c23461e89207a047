import type { ProjectContext } from "../profile.js";
import { join } from "../repo-path.js";
import type { JunitCase } from "../reports/junit-report.js";
import { inCheckout } from "../reports/message.js";

/** The file of a case, by a path in it or its suites, or else by a class name such as `tests.unit.DatesTest.Inner`. */
export function fileOfCase(
  { file, classname, suites }: JunitCase,
  { context, known }: { readonly context: ProjectContext; readonly known: readonly string[] },
): string | undefined {
  const named = [file, classname, ...suites].map((text) => pathOf(text, context)).find((path) => known.includes(path));
  return named ?? fileOfClass(classname, known);
}

/** The one file whose path ends with a class's name, or with that of a class around it. */
export function fileOfClass(classname: string, known: readonly string[]): string | undefined {
  for (const parts = classname.split(/[.$+\\/]|::/); parts.length > 0; parts.pop()) {
    const ending = `/${parts.join("/")}`;
    const [match, another] = known.filter((path) => `/${path.slice(0, path.lastIndexOf("."))}`.endsWith(ending));
    if (match !== undefined) return another === undefined ? match : undefined;
  }
  return undefined;
}

/** A path that a runner gave, absolute or from the project's root, as one from the repository's. */
export const pathOf = (text: string, { checkout, root }: ProjectContext): string =>
  inCheckout(text, checkout) ?? join(root, text);
