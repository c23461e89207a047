export { checkOutInto, uncommittedAmong } from "./check-out.js";
export { branchInTheWay, commitAsUser, copyAsUser, deliver, type Delivered, type Delivery } from "./deliver.js";
export { type Checkout, fastForward, readCheckout } from "./fast-forward.js";
export { promote, type PromoteOptions } from "./promote.js";
