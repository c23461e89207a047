import type { Net } from "@brunchkit/petri-net";
import { project, type ProjectionOptions } from "./projection.js";

/** A compiled net as the JSON of a file that Petrinaut's editor opens. */
export function toSdcpn(net: Net, options: ProjectionOptions): object {
  const { definition, initialState } = project(net, options);
  const content = Object.fromEntries(Object.entries(initialState).map(([id, count]) => [id, String(count)]));
  return {
    ...definition,
    places: definition.places.map((place) => ({
      ...place,
      colorId: null,
      dynamicsEnabled: false,
      differentialEquationId: null,
    })),
    scenarios: [
      {
        id: "initial-marking",
        name: "Initial marking",
        scenarioParameters: [],
        parameterOverrides: {},
        initialState: { type: "per_place", content },
      },
    ],
  };
}
