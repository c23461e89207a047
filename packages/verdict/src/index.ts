export { judgeGreen } from "./results/green.js";
