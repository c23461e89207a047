export { forecast, type Forecast, type ForecastOptions } from "./forecast/forecast.js";
export { learnModel } from "./forecast/learn-model.js";
export type { Model } from "./forecast/model.js";
