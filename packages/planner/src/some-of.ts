/** The first few names, and how many more there are. */
export const someOf = (names: readonly string[], most = 10): string =>
  `${names.slice(0, most).join(", ")}${names.length > most ? ` and ${names.length - most} more` : ""}`;
