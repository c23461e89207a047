import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/** Runs an effect in a scope of its own, on the real file system. */
export function runEffect<A, E>(effect: Effect.Effect<A, E, FileSystem | Scope.Scope>): Promise<A> {
  return Effect.runPromise(Effect.provide(Effect.scoped(effect), NodeFileSystem.layer));
}
