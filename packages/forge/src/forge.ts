import type * as Effect from "effect/Effect";
import type { ForgeError } from "./forge-error.js";
import type { Address } from "./remotes/address.js";

type Asked<A> = Effect.Effect<A, ForgeError>;

/** One repository on GitHub or GitLab. A merge request is called a pull request here too. */
export interface Forge {
  readonly issue: (number: number) => Asked<Issue>;
  /** The open pull request of a pushed branch, if it has one. */
  readonly find: (head: Head) => Asked<PullRequest | undefined>;
  /** Opens a draft, and gives its URL. */
  readonly open: (draft: Draft) => Asked<string>;
  /** Replaces the description, or the branch that it is against. */
  readonly update: (pullRequest: PullRequest, change: Partial<Pick<PullRequest, "body" | "base">>) => Asked<void>;
  readonly feedback: (pullRequest: PullRequest) => Asked<Feedback>;
}

/** A pushed branch, and the fork that has it, if it is not in the repository itself. */
export interface Head {
  readonly branch: string;
  readonly fork: Address | undefined;
}

interface Draft {
  readonly head: Head;
  readonly base: string;
  readonly title: string;
  readonly body: string;
}

export interface PullRequest {
  readonly number: number;
  readonly url: string;
  readonly base: string;
  readonly body: string;
  /** The commit that its branch is at. */
  readonly commit: string;
}

/** What someone wrote, as the forge gave it. */
export interface Comment {
  readonly author: string;
  /** What they are to the repository, in the forge's word, such as "member". */
  readonly association: string;
  /** An `insider` belongs to the project or is the user. A `bot` is an app that the project installed. */
  readonly standing: "insider" | "bot" | "outsider";
  readonly body: string;
}

export interface Issue {
  readonly title: string;
  readonly url: string;
  readonly isOpen: boolean;
  readonly opening: Comment;
  readonly comments: readonly Comment[];
}

/** A review thread that is not resolved. */
export interface Thread {
  readonly file: string | undefined;
  readonly line: number | undefined;
  /** Its lines have changed since. */
  readonly isOutdated: boolean;
  readonly comments: readonly Comment[];
}

export interface FailingCheck {
  readonly name: string;
  readonly url: string;
  readonly summary: string;
  /** Fetches its log. Undefined for a check that another service ran. */
  readonly log: Asked<string> | undefined;
}

/** What is open on a pull request. */
export interface Feedback {
  readonly threads: readonly Thread[];
  /** Each reviewer's latest review, where that asks for changes. */
  readonly reviews: readonly Comment[];
  readonly checks: readonly FailingCheck[];
  /** There was more than Brunch reads. */
  readonly isPartial: boolean;
}

/** How many pages of 100 are read of any list. */
export const MAX_PAGES = 10;
