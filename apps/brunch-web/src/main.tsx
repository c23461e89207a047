import "./styles/theme.css";
import "./styles/base.css";
import "./styles/parts.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { followEvents } from "./api/events.js";
import { queries } from "./api/queries.js";
import { App } from "./shell/app.js";
import { dropDoubleClicks } from "./shell/single-clicks.js";

followEvents();
dropDoubleClicks();
createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
