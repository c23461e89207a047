export const home = ({ method, path }) =>
  method === "GET" && path === "/" ? { status: 200, json: { name: "short-links" } } : undefined;
