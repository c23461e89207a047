export const follow =
  (store) =>
  ({ method, path }) => {
    const location = method === "GET" && path.startsWith("/s/") ? store.visit(path.slice(3)) : undefined;
    return location && { status: 301, headers: { location } };
  };
