import type { Finding } from "../finding.js";
import { MAX_FINDINGS } from "../limits.js";

/** The first findings, and a note if there are more. It stops drawing there, so a lazy source does no more work. */
export function capFindings(findings: Iterable<Finding>): Finding[] {
  const listed: Finding[] = [];
  for (const finding of findings) {
    if (listed.length === MAX_FINDINGS) {
      listed.push({
        ...finding,
        code: "too-many-findings",
        message: `More findings follow from here, starting with ${finding.code}; only the first ${MAX_FINDINGS} are listed.`,
        hint: "Fix those that are listed, then check again.",
      });
      break;
    }
    listed.push(finding);
  }
  return listed;
}
