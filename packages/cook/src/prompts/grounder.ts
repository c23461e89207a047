import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import { type Background, theProject, theWork } from "./background.js";

export interface GrounderInput {
  readonly background: Background;
  readonly feature: string;
  /** Why the last probe was refused. */
  readonly refused: string | undefined;
}

export function grounderPrompt({ background, feature, refused }: GrounderInput): string {
  return paragraphs(
    "You write a probe: one HTTP request that shows whether a feature is wired into the running app. The app is in your folder.",
    theWork(background),
    theProject(background),
    "# The feature",
    data("feature", feature),
    refused && `# Why you are called\n\nYour last probe was refused:\n\n${data("refusal", refused)}`,
    "# Rules",
    bullets([
      "`boot` starts the app through the entry point that its users run, as a list of words with no shell. Never start a server of your own, or a test's.",
      background.commands.builds.length > 0
        ? "The app is booted in a clean checkout, after set-up and the build that is listed above, and no other."
        : 'The app is booted in a clean checkout, after set-up and no build. Start it from its source, or build it first, as in ["sh", "-c", "npm run build && npm start"].',
      "The app gets its port as PORT, and in place of $PORT in its arguments. It must stay in the foreground.",
      "`readyPath` answers with a status below 500 once the app is up.",
      "Describe the feature as it should be. If it is not wired in yet, the probe must fail, and another agent repairs the app.",
      "The probe is run on the commit from before this work too, and must fail there. Set `expect`, so that a catch-all page cannot pass.",
    ]),
    "Answer by calling the `report_probe` tool. Without that tool, write this JSON to the file that the variable BRUNCH_RESULT names:\n" +
      '{"boot": ["…"], "readyPath": "/", "featurePath": "/…", "method": "GET", "body": "…", "env": {}, "expect": {"status": 200, "includes": "…"}}\n' +
      "Only the first three are required. Any edit that you make is thrown away.",
  );
}
