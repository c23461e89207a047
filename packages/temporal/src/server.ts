import { Client, Connection } from "@temporalio/client";
import { loadClientConnectConfig } from "@temporalio/envconfig";
import type { NativeConnectionOptions } from "@temporalio/worker";
import { explained, problem } from "./explain.js";

/** A Temporal server that has answered. */
export interface Server {
  readonly address: string;
  readonly namespace: string;
  readonly client: Client;
  /** For a worker's own connection. */
  readonly access: NativeConnectionOptions;
  readonly close: () => Promise<void>;
}

const CONNECT_MS = 5000;

export async function openServer(address: string, env: Readonly<Record<string, string | undefined>>): Promise<Server> {
  if (!/^(\[[\da-f:.]+\]|[\w.-]+)(:\d{1,5})?$/i.test(address))
    throw problem(
      "bad-address",
      "The address of the Temporal server is not HOST:PORT.",
      "Give one such as localhost:7233, with no scheme.",
    );
  const { namespace = "default", connectionOptions } = configOf(env);
  const { tls, apiKey, metadata } = connectionOptions;
  const access = {
    address,
    ...(tls !== undefined && { tls }),
    ...(apiKey && { apiKey }),
    ...(metadata && { metadata }),
  };
  const named = { address, namespace };
  const connection = await explained(
    named,
    Connection.connect({ ...access, connectTimeout: CONNECT_MS, interceptors: [] }),
  );
  try {
    const describing = (): Promise<unknown> => connection.workflowService.describeNamespace({ namespace });
    await explained(named, connection.withDeadline(Date.now() + 2 * CONNECT_MS, describing));
  } catch (error) {
    await connection.close();
    throw error;
  }
  return { ...named, access, client: new Client({ connection, namespace }), close: () => connection.close() };
}

function configOf(env: Readonly<Record<string, string | undefined>>): ReturnType<typeof loadClientConnectConfig> {
  const set = Object.entries(env).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
  try {
    return loadClientConnectConfig({ overrideEnvVars: Object.fromEntries(set) });
  } catch (error) {
    throw problem(
      "bad-temporal-settings",
      `Temporal's settings cannot be read: ${(error as Error).message}`,
      "Check the TEMPORAL_* variables, and the files that they name.",
    );
  }
}
