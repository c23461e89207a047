import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { type Connection, failureOf, MAX_REQUEST_BYTES } from "./adapters/connection.js";
import { type CapabilityListing, listCapabilities, type Workspace } from "./workspace.js";

/** A client, and what it is told of the server. */
export interface McpConnection extends Connection {
  readonly version: string;
  /** Called with what is wrong with the connection, or with a message that cannot be answered. */
  readonly onProblem?: ((text: string) => void) | undefined;
}

const MAY_LAND =
  "Only run_land, a call with `land`, and run_resume of such a run merge into the person's branch. Only run_pr and `pr` push.";
const MAY_NOT_LAND =
  "This server was started without --allow-land, so nothing here changes the person's checkout. They take a completed run with `brunch land`.";

const instructionsFor = ({ allowLand }: Workspace): string =>
  [
    "Brunch keeps this repository's specs, and turns a spec into a verified git branch.",
    "Get a spec with spec_import, or with spec_create and an interview: chat_getPrimary, then chat_ensureReady and turn_submitResponse in turn. Put each question to the person, and submit their own words.",
    "Change a spec with changeset_apply, against the revision that spec_read gave.",
    "To build it, call plan_create and run_propose, show the person the proposal, then call run_cook and run_wait. run_serve does all that unasked.",
    allowLand ? MAY_LAND : MAY_NOT_LAND,
    "A run is interrupted when this connection closes, and run_resume carries it on.",
    "Where a description or an error names a capability such as spec.read, the tool is spec_read.",
  ].join("\n");

/**
 * Offers the capabilities as tools of the Model Context Protocol, over its stdio transport. It resolves when the client
 * has gone or the signal aborts, and has by then closed the workspace.
 */
export async function serveMcp(workspace: Workspace, connection: McpConnection): Promise<void> {
  const { input, output, signal, version, onProblem } = connection;
  const transport = new StdioServerTransport(input, output, { maxBufferSize: MAX_REQUEST_BYTES });
  const served = serveStdio(() => serverOf(workspace, version), {
    transport,
    onerror: (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? undefined : onProblem?.(error.message)),
  });
  const stop = (): void => void served.close();
  await new Promise<void>((resolve) => {
    const tearDown = transport.onclose;
    transport.onclose = () => {
      tearDown?.();
      resolve();
    };
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
  });
  signal?.removeEventListener("abort", stop);
  // A pipe that is merely paused can keep the process alive.
  input.destroy();
  await workspace.close();
}

function serverOf(workspace: Workspace, version: string): McpServer {
  const server = new McpServer(
    { name: "brunch", version },
    { instructions: instructionsFor(workspace), capabilities: { tools: { listChanged: false } } },
  );
  // A tool that is not listed is still answered, so that its refusal can name the flag.
  for (const { name, inputSchema } of listCapabilities())
    server.registerTool(toolNameOf(name), { inputSchema: unchecked(inputSchema) }, (input, { mcpReq: { signal } }) =>
      workspace
        .request(name, input, signal)
        .then(resultOf, (error: unknown) => ({ ...resultOf({ error: failureOf(error, signal) }), isError: true })),
    );
  const tools = listCapabilities(workspace).map(({ name, description, inputSchema, reads }) => ({
    name: toolNameOf(name),
    description,
    inputSchema: { ...inputSchema, type: "object" as const },
    annotations: { readOnlyHint: reads },
  }));
  server.server.setRequestHandler("tools/list", () => ({ tools }));
  return server;
}

const toolNameOf = (capability: string): string => capability.replaceAll(".", "_");

/** The workspace checks each input itself, so that a bad one gets the same error on every transport. */
const unchecked = (schema: CapabilityListing["inputSchema"]): StandardSchemaWithJSON => ({
  "~standard": {
    version: 1,
    vendor: "brunch",
    validate: (value) => ({ value }),
    jsonSchema: { input: () => schema, output: () => schema },
  },
});

function resultOf(output: object): CallToolResult {
  const text = JSON.stringify(output);
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) as Record<string, unknown> };
}
