export { deliver, type Delivered } from "./deliver.js";
export { promote, type PromoteOptions } from "./promote.js";
