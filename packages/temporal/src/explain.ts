import { isGrpcServiceError } from "@temporalio/client";

/** An error as `@brunchkit/cook` shows it to a user. */
export const problem = (code: string, message: string, hint: string): Error =>
  Object.assign(new Error(message), { code, hint });

const STATUS = { notFound: 5, permissionDenied: 7, unimplemented: 12, unauthenticated: 16 };

/** Turns what the SDK rejects with into the cause and the remedy. */
export async function explained<A>(
  { address, namespace }: { readonly address: string; readonly namespace: string },
  asking: Promise<A>,
): Promise<A> {
  try {
    return await asking;
  } catch (error) {
    const cause = rootOf(error);
    const status: number | undefined = isGrpcServiceError(cause) ? cause.code : undefined;
    const said = isGrpcServiceError(cause) ? cause.details : cause.message;
    if (status === STATUS.notFound || cause.name === "NamespaceNotFoundError")
      throw problem(
        "no-such-namespace",
        `The Temporal server at ${address} has no namespace "${namespace}".`,
        "Set TEMPORAL_NAMESPACE to one that it has.",
      );
    if (status === STATUS.permissionDenied || status === STATUS.unauthenticated)
      throw problem(
        "temporal-refused",
        `The Temporal server at ${address} does not let this client use "${namespace}": ${said}`,
        "Check TEMPORAL_API_KEY, TEMPORAL_NAMESPACE and the TEMPORAL_TLS_* variables.",
      );
    if (status === STATUS.unimplemented)
      throw problem(
        "temporal-too-old",
        `The Temporal server at ${address} does not run standalone activities: ${said}`,
        "It must be 1.31 or later, with activity.enableStandalone set to true in its dynamic configuration.",
      );
    throw problem(
      "temporal-unreachable",
      `No Temporal server answers at ${address}: ${said.split("\n")[0]?.replace(/\s*\(\d{4}-\d\d-\d\dT[^)]*\)/g, "")}`,
      "Check the address, and TEMPORAL_TLS if it needs TLS. To try one here, run: temporal server start-dev",
    );
  }
}

export function rootOf(error: unknown): Error {
  if (!(error instanceof Error)) return new Error(String(error));
  return error.cause instanceof Error ? rootOf(error.cause) : error;
}
