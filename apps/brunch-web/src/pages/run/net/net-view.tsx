import { Waiting } from "../../../parts/states.tsx";

/** A run's net, with its tokens moving. */
export function NetView({ runId }: { readonly runId: string }) {
  return <Waiting key={runId} />;
}
