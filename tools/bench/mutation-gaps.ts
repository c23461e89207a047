import { applyMutant, type Mutant } from "@brunchkit/mutation";
import { openMutator } from "@brunchkit/mutation/node";

/** As much of Stryker's JSON report as is read. */
export interface StrykerReport {
  readonly files: Readonly<Record<string, { readonly source: string; readonly mutants: readonly StrykerMutant[] }>>;
}

interface StrykerMutant {
  readonly mutatorName: string;
  readonly replacement: string;
  readonly status: string;
  readonly location: Readonly<Record<"start" | "end", { readonly line: number; readonly column: number }>>;
}

/** A mutant of Stryker's that no test killed, and what Brunch made of its line. */
export interface Gap {
  readonly place: string;
  readonly change: string;
  readonly explanation: "found" | "past the last run" | "message string" | "no such operator" | "unexplained";
}

/** Stryker's operators that Brunch has nothing like, as what they make seldom compiles or is only defensive. */
const LACKING = ["OptionalChaining", "ObjectLiteral", "ArrayDeclaration"];

/**
 * Holds each of Stryker's survivors against those that Brunch reported. Where Brunch has none on that line, its other
 * mutants of the line are run, so that "past the last run" is measured.
 */
export async function compareGaps(
  report: StrykerReport,
  reported: readonly Pick<Mutant, "file" | "line">[],
  passes: (file: string, text: string) => boolean,
): Promise<Gap[]> {
  const gaps: Gap[] = [];
  for (const [file, { source, mutants }] of Object.entries(report.files)) {
    const ours = await openMutator().mutantsOf({ file, text: source, lines: [[1, source.split("\n").length]] });
    const known = new Map<Mutant, boolean>();
    const survives = (mutant: Mutant): boolean => {
      if (!known.has(mutant)) known.set(mutant, passes(file, applyMutant(source, mutant)));
      return known.get(mutant) === true;
    };
    for (const { mutatorName, replacement, status, location } of mutants) {
      if (status !== "Survived" && status !== "NoCoverage") continue;
      const { start, end } = location;
      const onLine = ({ line }: Pick<Mutant, "line">): boolean => line === start.line;
      const before =
        source
          .split("\n")
          [start.line - 1]?.slice(start.column - 1, end.line > start.line ? undefined : end.column - 1) ?? "";
      const explain = (): Gap["explanation"] => {
        if (reported.some((each) => each.file === file && onLine(each))) return "found";
        if (mutatorName === "StringLiteral" && /\w+ \w+ \w+/.test(before)) return "message string";
        if (ours.mutants.filter(onLine).some(survives)) return "past the last run";
        return LACKING.includes(mutatorName) ? "no such operator" : "unexplained";
      };
      const change = `${mutatorName}: ${before} → ${replacement.replace(/\s+/g, " ")}`;
      gaps.push({ place: `${file}:${start.line}`, change, explanation: explain() });
    }
  }
  return gaps;
}
