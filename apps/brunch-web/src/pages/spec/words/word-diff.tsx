import { diffWordsWithSpace } from "diff";
import { Fragment, type ReactNode, useMemo } from "react";

/** Past this many edits a diff is slow to find and no easier to read than both texts. */
const MAX_EDITS = 300;

export function WordDiff({ before, after }: { readonly before: string; readonly after: string }): ReactNode {
  const phrases = useMemo(() => phrasesOf(before, after), [before, after]);
  return (
    <span className="words">
      {phrases.map(({ was, now, kept }, index) => (
        <Fragment key={index}>
          {was && <del>{was}</del>}
          {was && now && " "}
          {now && <ins>{now}</ins>}
          {kept}
        </Fragment>
      ))}
    </span>
  );
}

/** Changes with only space between them read as one. `kept` is the unchanged text that follows. */
function phrasesOf(before: string, after: string): Record<"was" | "now" | "kept", string>[] {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ was: before, now: after, kept: "" }];
  let phrase = { was: "", now: "", kept: "" };
  const phrases = [phrase];
  parts.forEach(({ added, removed, value }, index) => {
    const isBridge = value.trim() === "" && index > 0 && index < parts.length - 1;
    if (added || removed || isBridge) {
      if (!added) phrase.was += value;
      if (!removed) phrase.now += value;
    } else {
      phrase.kept = value;
      phrases.push((phrase = { was: "", now: "", kept: "" }));
    }
  });
  return phrases;
}
