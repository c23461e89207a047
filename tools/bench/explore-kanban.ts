import type { Arc, Net, Transition } from "@brunchkit/petri-net";

const CELLS = [1, 2, 3, 4];

/**
 * Ciardo and Tilgner's Kanban model. In each of four cells a part takes a card, is machined, and is sent back for
 * rework or passed on. Cell 1 feeds cells 2 and 3 together, and they together feed cell 4.
 */
export function kanban(cards: number): Net {
  const arcs = (places: string[]): Arc[] => places.map((place) => ({ place, weight: 1 }));
  const move = (id: string, from: string[], to: string[]): Transition => ({
    id,
    priority: 0,
    inputs: arcs(from),
    outputs: arcs(to),
  });
  return {
    format: 1,
    places: CELLS.flatMap((cell) => [
      { id: `cards${cell}`, initial: cards },
      ...["machine", "back", "out"].map((name) => ({ id: `${name}${cell}`, initial: 0 })),
    ]),
    transitions: [
      move("enter", ["cards1"], ["machine1"]),
      move("fork", ["out1", "cards2", "cards3"], ["cards1", "machine2", "machine3"]),
      move("join", ["out2", "out3", "cards4"], ["cards2", "cards3", "machine4"]),
      move("leave", ["out4"], ["cards4"]),
      ...CELLS.flatMap((cell) => [
        move(`redo${cell}`, [`machine${cell}`], [`back${cell}`]),
        move(`return${cell}`, [`back${cell}`], [`machine${cell}`]),
        move(`ok${cell}`, [`machine${cell}`], [`out${cell}`]),
      ]),
    ],
  };
}
