import type { ReactNode } from "react";
import type { Frame, Net } from "./use-replay.js";

export const MarkingTable = ({ net, frame }: { readonly net: Net; readonly frame: Frame }): ReactNode => (
  <details>
    <summary>The marking as a table</summary>
    <table className="net-table" aria-label="Marking">
      <thead>
        <tr>
          <th scope="col">Place</th>
          <th scope="col">Tokens</th>
        </tr>
      </thead>
      <tbody>
        {net.places.map(({ id, label }, index) => (
          <tr key={id}>
            <th scope="row">{label}</th>
            <td>{frame.marking[index]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  </details>
);
