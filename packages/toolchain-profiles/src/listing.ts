/** A commit as the pure code sees it: every path, and the text of the files that `wantsText` asks for. */
export interface Listing {
  readonly files: readonly string[];
  readonly texts: ReadonlyMap<string, string>;
}
