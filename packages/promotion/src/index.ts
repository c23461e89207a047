export { checkOutInto, uncommittedAmong } from "./check-out.js";
export { fastForward, moveCheckout, type MoveOptions, type Settled, settleMove } from "./checkout/move-checkout.js";
export { type OpenMove, openMoves } from "./checkout/move.js";
export { type Checkout, readCheckout } from "./checkout/read-checkout.js";
export { branchInTheWay, commitAsUser, copyAsUser, deliver, type Delivered, type Delivery } from "./deliver.js";
export { promote, type PromoteOptions } from "./promote.js";
