import type { ItemKind } from "../item-kinds.js";
import type { Edge, Item } from "../spec.js";

type Optional<Value> = { readonly [Key in keyof Value]?: Value[Key] | undefined };

/** What can be said of an item besides its words. */
export type Details = Optional<Pick<Item, "checkability" | "polarity" | "quote" | "source" | "done">>;

type Ends = Pick<Edge, "from" | "to" | "relation">;

/** One step of a changeset. Later steps can name a new item by its `ref`, wherever they take a code. */
export type Change =
  | ({
      readonly op: "add";
      readonly kind: ItemKind;
      readonly content: string;
      readonly ref?: string | undefined;
    } & Details)
  | ({ readonly op: "edit"; readonly code: string; readonly content?: string | undefined } & Details)
  | { readonly op: "remove"; readonly code: string }
  | ({ readonly op: "link" } & Ends & Optional<Pick<Edge, "basis" | "quote">>)
  | ({ readonly op: "unlink" } & Ends);

/** What a changeset does, with every code settled. An item that is new has no `before`, and one that is removed no `after`. */
export interface Diff {
  readonly items: readonly { readonly code: string; readonly before?: Item; readonly after?: Item }[];
  /** An edge whose basis or quote changes is in both lists, so `unlinked` is applied first. */
  readonly linked: readonly Edge[];
  readonly unlinked: readonly Edge[];
}

/** Why the change at `index` cannot be made. */
export interface ChangeProblem {
  readonly index: number;
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}
