import type { ReactNode } from "react";
import { Link, useParams } from "wouter";

export function ItemLink({ code }: { readonly code: string }): ReactNode {
  const { specId } = useParams<{ specId: string }>();
  return (
    <Link className="spec-code" href={`/specs/${specId}/${code}`}>
      {code}
    </Link>
  );
}
