import { useDraft } from "../../parts/use-draft.js";

export type Drafts = Readonly<Record<string, string>>;

/** Several texts that are being typed, by name. Setting one to `undefined` forgets it. */
export function useDrafts(key: string): [Drafts, (changes: Readonly<Record<string, string | undefined>>) => void] {
  const [json, setJson] = useDraft(key);
  const drafts = JSON.parse(json || "{}") as Drafts;
  return [drafts, (changes) => setJson(JSON.stringify({ ...drafts, ...changes }))];
}
