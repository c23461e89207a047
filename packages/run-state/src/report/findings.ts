import { openConcerns } from "../concerns.js";
import type { ReviewFinding } from "../step-result.js";
import { clip } from "../wording.js";
import { code } from "./markdown.js";
import { paragraph, prose } from "./prose.js";
import type { Scope } from "./scope.js";

const MAX_DETAIL = 1000;
const LEADS = { blocker: "**Blocker.** ", concern: "", nit: "nit. " };

/** What reviewers raised at these severities, less what a later review found settled. As Markdown. */
export function findingsOf({ units, eachDiff }: Scope, severities: readonly ReviewFinding["severity"][]): string[] {
  // The final checks of a revised run share an id.
  const open = openConcerns({ units: new Map(units.map((unit, index) => [String(index), unit])) });
  const keys = new Set(open.map(({ unit, title }) => `${unit}\0${title}`));
  return eachDiff(({ id, evidence: { review = [] } }) =>
    review
      .filter(({ severity }) => severities.includes(severity))
      .filter(({ severity, title }) => severity === "blocker" || keys.has(`${id}\0${title}`))
      .map(describe),
  );
}

function describe({ severity, title, file, detail }: ReviewFinding): string {
  const line = `${LEADS[severity]}${paragraph(title)}${file ? ` (${code(file)})` : ""}`;
  return detail && severity !== "nit" ? `${line}  \n${prose(clip(detail, MAX_DETAIL))}` : line;
}
