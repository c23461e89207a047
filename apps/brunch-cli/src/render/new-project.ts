import type { LandResult } from "@brunchkit/capabilities/internal/terminal";
import { type Colors, safeLine } from "./text.js";

/** The closing line of a landing that has made a project. Empty for any other. */
export function renderHowToStart(landing: LandResult | undefined, colors: Colors): string {
  if (!landing?.ok || !landing.newProject) return "";
  const { start, test } = landing.newProject;
  if (start !== undefined) return `\n\nYour project is in this folder. To start it: ${colors.bold(safeLine(start))}`;
  const tests = test === undefined ? "" : ` To run its tests: ${colors.bold(safeLine(test))}`;
  return `\n\nYour project is in this folder, and declares no program to start.${tests}`;
}
