import type { ReactNode } from "react";

export const RunPage = ({ runId }: { readonly runId: string; readonly unit: string | undefined }): ReactNode => (
  <h1>{runId}</h1>
);
