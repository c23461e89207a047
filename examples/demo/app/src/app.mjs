import { home } from "./routes/home.mjs";

export function createApp() {
  const routes = [home];
  return (request) => {
    for (const route of routes) {
      const reply = route(request);
      if (reply) return reply;
    }
    return { status: 404, json: { error: "Not found" } };
  };
}
