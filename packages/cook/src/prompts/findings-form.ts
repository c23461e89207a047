/** How a reviewer answers. */
export const FINDINGS_FORM =
  "Answer by calling the `report_findings` tool. Without that tool, write this JSON to the file that the variable BRUNCH_RESULT names:\n" +
  '{"findings": [{"severity": "blocker" or "concern" or "nit", "title": "…", "file": "…", "detail": "…"}]}\n' +
  "`file` and `detail` are optional, and the list may be empty. Any edit that you make is thrown away.";
