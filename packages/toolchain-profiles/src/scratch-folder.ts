/** A path in the scratch folder, less its ending, that differs for each distinct invocation. */
export function scratchName(scratch: string, runner: string, invocation: unknown): string {
  let hash = 0xcbf29ce484222325n;
  for (const char of JSON.stringify(invocation)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(char.codePointAt(0) ?? 0)) * 0x100000001b3n);
  }
  return `${scratch.replace(/\/$/, "")}/${runner}-${hash.toString(36)}`;
}

/** An invocation's `files`, from their names in one folder. A program's settings go beside it, as settings.json. */
export function filesIn(
  folder: string,
  texts: Readonly<Record<string, string>>,
  settings?: object,
): Record<string, string> {
  const all = { ...texts, ...(settings && { "settings.json": JSON.stringify(settings) }) };
  return Object.fromEntries(Object.entries(all).map(([name, text]) => [`${folder}/${name}`, text]));
}
