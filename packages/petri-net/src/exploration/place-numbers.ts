import { type Net, NetError } from "../net.js";

/** Gives a place's position in the net's list, from its id. */
export function placeNumbers(net: Net): (id: string) => number {
  const numbers = new Map(net.places.map(({ id }, number) => [id, number]));
  return (id) => {
    const number = numbers.get(id);
    if (number === undefined) throw new NetError(`"${id}" is not a place.`);
    return number;
  };
}
