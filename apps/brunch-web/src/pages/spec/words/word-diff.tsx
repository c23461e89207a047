import { diffWordsWithSpace } from "diff";
import { type ReactNode, useMemo } from "react";

/** Past this many edits a diff is slow to find and no easier to read than both texts. */
const MAX_EDITS = 300;

export function WordDiff({ before, after }: { readonly before: string; readonly after: string }): ReactNode {
  const parts = useMemo(() => diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }), [before, after]);
  return (
    <span className="words spec-diff">
      {parts?.map(({ added, removed, value }, index) =>
        added ? <ins key={index}>{value}</ins> : removed ? <del key={index}>{value}</del> : value,
      ) ?? (
        <>
          <del>{before}</del> <ins>{after}</ins>
        </>
      )}
    </span>
  );
}
