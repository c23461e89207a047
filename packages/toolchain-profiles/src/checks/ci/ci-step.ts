import { type JsonObject, objectOf, parseYaml } from "../../parsed-data.js";

/** Something that CI runs on a pull request. */
export interface CiStep {
  /** The file that says so. */
  readonly file: string;
  /** The same for steps that share a checkout. */
  readonly job: string;
  /** A pipeline fails if any of its commands does. */
  readonly pipefail: boolean;
  /** A shell script or, for what cannot be run here, a few words on what it is. */
  readonly run: string;
  /** From the repository root. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** It has credentials, or it, its job or its workflow is named for deploying, so only programs that are known to be checks are run. */
  readonly privileged: boolean;
  /** It or its job makes what is shipped, so a program that is not known here prepares that, and checks nothing. */
  readonly packages?: boolean;
  /** Its job starts a database or the like, which its tests would lack here. */
  readonly hasServices: boolean;
  /** Why it cannot be run here. */
  readonly obstacle?: string | undefined;
}

/** A CI file's settings. Undefined if it does not parse. */
export function parseCi(text: string): JsonObject | undefined {
  const settings = parseYaml(text, { uniqueKeys: false });
  return settings === undefined ? undefined : objectOf(settings);
}

/** The step that stands for a file whose steps cannot be known. */
export const unknownSteps = (file: string, run: string, obstacle: string): CiStep => ({
  file,
  job: file,
  pipefail: false,
  run,
  cwd: "",
  env: {},
  privileged: true,
  hasServices: false,
  obstacle,
});

/** The variables whose values are written out. Others are CI's own, or secrets. */
export const plainVariables = (variables: JsonObject): Record<string, string> =>
  Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => {
      const text = typeof value === "object" ? undefined : String(value as string | number | boolean);
      // Colour would keep one run's diagnostics from being compared with another's.
      return text === undefined || text.includes("$") || /^(PATH|HOME)$|COLOR/.test(name) ? [] : [[name, text]];
    }),
  );
