export { forecast, type Forecast, type ForecastOptions, type Spread } from "./forecast/forecast.js";
export { learnModel } from "./forecast/learn-model.js";
export type { Model, StepModel } from "./forecast/model.js";
