import type { ReactNode } from "react";

export const SpecPage = ({ specId }: { readonly specId: string; readonly code: string | undefined }): ReactNode => (
  <h1>{specId}</h1>
);
