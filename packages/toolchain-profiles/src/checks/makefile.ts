/** The targets that `make` would go through and the lines that it would run, prerequisites first. With no target, the first. */
export function makeRun(
  makefile: string,
  targets: readonly string[],
): { targets: string[]; lines: string[] } | undefined {
  const lines = makefile.replace(/\\\r?\n\s*/g, " ").split(/\r?\n/);
  const variables = new Map(
    lines.flatMap((line) => {
      const [, name, value] = /^(?:export\s+)?(\w+)\s*[:?]?=\s*(.*)/.exec(line) ?? [];
      return name === undefined ? [] : [[name, value ?? ""] as const];
    }),
  ).set("MAKE", "make");
  const filled = (text: string): string =>
    text.replace(/\$\$|\$[({](\w+)[)}]/g, (whole, name?: string) => (name ? (variables.get(name) ?? whole) : "$"));

  const rules = new Map<string, { needs: string[]; recipe: string[] }>();
  let current: string[] = [];
  for (const line of lines) {
    const [, names, needs = ""] = /^([\w./ -]+?)\s*::?(?!=)([^#]*)/.exec(line) ?? [];
    if (line.startsWith("\t")) current.push(filled(line.replace(/^[\s@+-]+/, "")));
    else if (names !== undefined) {
      current = [];
      for (const name of names.split(" "))
        rules.set(name, { needs: filled(needs).split(/\s+/).filter(Boolean), recipe: current });
    }
  }

  const wanted = targets.length > 0 ? targets : [...rules.keys()].filter((name) => !name.startsWith(".")).slice(0, 1);
  if (wanted.length === 0 || !wanted.every((name) => rules.has(name))) return undefined;
  const seen = new Set<string>();
  const linesOf = (name: string): string[] => {
    const rule = seen.has(name) ? undefined : rules.get(name);
    seen.add(name);
    return rule ? [...rule.needs.flatMap(linesOf), ...rule.recipe] : [];
  };
  const run = wanted.flatMap(linesOf);
  return { targets: [...seen], lines: run };
}
