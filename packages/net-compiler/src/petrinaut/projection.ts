import type { Net } from "@brunchkit/petri-net";
import type { Unit } from "../units.js";
import { foldSlices, slicesIn } from "./fold-slices.js";
import { layOut, type Point } from "./layout.js";
import { mechanicalLane } from "./mechanical-lane.js";
import { withRunOutcome } from "./run-outcome.js";
import type { View } from "./view.js";

/** How a compiled net is shown in Petrinaut. */
export interface ProjectionOptions {
  readonly title: string;
  /** `color` folds the slices' subnets into one. `identity` by default. */
  readonly fold?: "identity" | "color" | undefined;
  /** `mechanical` leaves out reviews, probes and examples. `both` by default. */
  readonly lanes?: "both" | "mechanical" | undefined;
  /** As `compilePlan` gave them. Without them, a slice that had ended when the net was compiled is not folded. */
  readonly units?: readonly Unit[] | undefined;
}

interface Node extends Point {
  readonly id: string;
  readonly name: string;
}

interface PlaceArc {
  readonly placeId: string;
  readonly weight: number;
}

/** The data of a `definition` frame. Petrinaut refuses any other key. */
export interface Definition {
  readonly version: 1;
  readonly meta: { readonly generator: string };
  readonly title: string;
  readonly places: readonly Node[];
  readonly transitions: readonly (Node & {
    readonly inputArcs: readonly (PlaceArc & { readonly type: "standard" })[];
    readonly outputArcs: readonly PlaceArc[];
  })[];
}

/** The one projection, from which both the file and the stream are made. */
export function project(
  net: Net,
  { title, fold, lanes, units }: ProjectionOptions,
): Pick<View, "shownAs"> & { definition: Definition; initialState: Record<string, number> } {
  let view: View = { net, shownAs: (id) => id };
  if (lanes === "mechanical") view = mechanicalLane(view);
  if (fold === "color") {
    const slices = units?.filter(({ kind }) => kind === "slice").map(({ id }) => id) ?? slicesIn(net);
    view = foldSlices(view, new Set(slices));
  }
  view = withRunOutcome(view);
  const { places, transitions } = view.net;
  const nameOf = createNamer();
  const pointOf = layOut(view.net);
  return {
    shownAs: view.shownAs,
    initialState: Object.fromEntries(
      places.filter(({ initial }) => initial > 0).map(({ id, initial }) => [id, initial]),
    ),
    definition: {
      version: 1,
      meta: { generator: "brunch" },
      title,
      places: places.map((place) => ({ id: place.id, name: nameOf(place.id), ...pointOf(place) })),
      transitions: transitions.map((transition) => ({
        id: transition.id,
        name: nameOf(`do ${transition.id}`),
        inputArcs: transition.inputs.map(({ place, weight }) => ({ placeId: place, weight, type: "standard" })),
        outputArcs: transition.outputs.map(({ place, weight }) => ({ placeId: place, weight })),
        ...pointOf(transition),
      })),
    },
  };
}

/**
 * Gives each id a name of its own that matches the editor's `^[A-Z][a-zA-Z]*\d*$`.
 * Digits may come only last, so `s12:write-code` is `SWriteCode12`.
 */
function createNamer(): (id: string) => string {
  const given = new Set<string>();
  const clashes = new Map<string, number>();
  return (id) => {
    const words = (id.match(/[a-zA-Z]+/g) ?? ["unnamed"]).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
    const plain = words.join("") + id.replace(/\D/g, "");
    let name = plain;
    while (given.has(name)) {
      const count = (clashes.get(plain) ?? 1) + 1;
      clashes.set(plain, count);
      name = `${plain}${count}`;
    }
    given.add(name);
    return name;
  };
}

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
