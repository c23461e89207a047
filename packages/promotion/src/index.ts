export { checkOutInto, uncommittedAmong } from "./check-out.js";
export { branchInTheWay, deliver, type Delivered, type Delivery } from "./deliver.js";
export { promote, type PromoteOptions } from "./promote.js";
