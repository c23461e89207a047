import type { Progress } from "@brunchkit/cook";
import { type Colors, safeLine } from "./text.js";

export const MARKS = {
  step: ["·", "dim"],
  info: ["·", "dim"],
  pending: ["·", "dim"],
  running: ["●", "cyan"],
  warning: ["!", "yellow"],
  "sent-back": ["↺", "yellow"],
  done: ["✓", "green"],
  halted: ["✗", "red"],
  skipped: ["–", "yellow"],
  blocked: ["⊘", "yellow"],
} as const;

export const mark = (kind: keyof typeof MARKS, colors: Colors): string => colors[MARKS[kind][1]](MARKS[kind][0]);

export const renderNews = ({ kind, unit, text }: Progress, colors: Colors): string =>
  `${mark(kind, colors)} ${unit === undefined ? "" : `${colors.bold(unit)}: `}${safeLine(text)}`;
