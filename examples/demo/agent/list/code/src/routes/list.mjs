export const list =
  (store) =>
  ({ method, path }) => {
    if (method !== "GET" || path !== "/links") return undefined;
    return { status: 200, json: { links: store.all().toSorted((a, b) => b.visits - a.visits) } };
  };
