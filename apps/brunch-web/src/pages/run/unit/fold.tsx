import { type ReactNode, useState } from "react";

interface FoldProps {
  readonly summary: ReactNode;
  readonly open?: boolean;
  readonly children: ReactNode;
}

/** A disclosure whose content is on the page only while it is open. */
export function Fold({ summary, open = false, children }: FoldProps): ReactNode {
  const [isOpen, setOpen] = useState(open);
  return (
    <details className="unit-fold" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
