import * as FiberRef from "effect/FiberRef";

/** The units for which the current fiber runs commands, so that each command's record can name them. */
export const onBehalfOf = FiberRef.unsafeMake<readonly string[]>([]);
