import { readFileSync } from "node:fs";
import path from "node:path";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { declarationOf } from "./declarations.js";
import type { Library } from "./libraries.js";

/** What one entry point promises. `file` is where that is committed, from the checkout's root. */
export interface Report {
  readonly file: string;
  readonly text: string;
}

/** Comments that say nothing of the API. `// @public (undocumented)` stays, to show an export with no doc comment. */
const NOISE = /^ *\/\/ (\(undocumented\)|@public|\(No @packageDocumentation.*\n)\n/gm;

/** The report of each public entry point, from the declarations in `scratch`. */
export function extractReports(checkout: string, libraries: readonly Library[], scratch: string): Report[] {
  const entries = libraries.flatMap(({ folder, entryPoints }) =>
    entryPoints
      .filter(({ subpath }) => !subpath.startsWith("./internal"))
      .map(({ subpath, source }) => {
        const name = subpath === "." ? "index" : subpath.slice(2).replaceAll("/", "-");
        const config = configure(checkout, path.join(scratch, folder), declarationOf(source), name);
        return { file: path.join(folder, "api", `${name}.api.md`), config };
      }),
  );
  const additionalEntryPoints = entries.map(({ config }) => config.mainEntryPointFilePath);
  let compilerState: CompilerState | undefined;
  return entries.map(({ file, config }) => {
    compilerState ??= CompilerState.create(config, { additionalEntryPoints });
    const { errorCount } = Extractor.invoke(config, {
      compilerState,
      localBuild: true,
      messageCallback: (message) => (message.handled = message.logLevel !== ExtractorLogLevel.Error),
    });
    if (errorCount > 0) throw new Error(`API Extractor cannot make ${file}.`);
    const text = readFileSync(path.join(config.reportTempFolder, path.basename(file)), "utf8");
    return { file, text: text.replace(NOISE, "") };
  });
}

function configure(checkout: string, projectFolder: string, entry: string, reportFileName: string): ExtractorConfig {
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  return ExtractorConfig.prepare({
    packageJsonFullPath: path.join(projectFolder, "package.json"),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder,
      mainEntryPointFilePath: entry,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { extends: path.join(checkout, "tsconfig.base.json"), files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName,
        reportFolder: projectFolder,
        reportTempFolder: projectFolder,
        // A type that a signature uses is promised, whether or not it has a name that can be imported.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        extractorMessageReporting: silent,
        tsdocMessageReporting: silent,
      },
    },
  });
}
