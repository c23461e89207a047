import path from "node:path";
import type { PermissionOption, PermissionOptionKind, RequestPermissionRequest } from "@agentclientprotocol/sdk";
import type { AgentTask } from "../agent.js";

/** "Always" comes second, since an agent may save that answer in the user's own settings. */
const ALLOW: readonly PermissionOptionKind[] = ["allow_once", "allow_always", "reject_once"];
const REJECT: readonly PermissionOptionKind[] = ["reject_once"];

/** The answer to a request, by kind and never by label. An agent need not ask, so this is no boundary. */
export function chooseOption(request: RequestPermissionRequest, task: AgentTask): PermissionOption | undefined {
  return (task.readOnly && editsFiles(request, task) ? REJECT : ALLOW)
    .map((wanted) => request.options.find(({ kind }) => kind === wanted))
    .find((option) => option !== undefined);
}

/** Writing the result is not an edit. */
function editsFiles({ toolCall }: RequestPermissionRequest, { cwd, scratch }: AgentTask): boolean {
  const files = [
    ...(toolCall.locations ?? []).map((location) => location.path),
    ...(toolCall.content ?? []).flatMap((part) => (part.type === "diff" ? [part.path] : [])),
  ];
  const outsideScratch = (file: string): boolean =>
    path.relative(scratch, path.resolve(cwd, file)).split(path.sep)[0] === "..";
  return ["edit", "delete", "move"].includes(toolCall.kind ?? "") && files.some(outsideScratch);
}
