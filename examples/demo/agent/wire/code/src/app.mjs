import { create } from "./routes/create.mjs";
import { follow } from "./routes/follow.mjs";
import { home } from "./routes/home.mjs";
import { list } from "./routes/list.mjs";
import { createStore } from "./store.mjs";

export function createApp() {
  const store = createStore();
  const routes = [home, create(store), follow(store), list(store)];
  return (request) => {
    for (const route of routes) {
      const reply = route(request);
      if (reply) return reply;
    }
    return { status: 404, json: { error: "Not found" } };
  };
}
