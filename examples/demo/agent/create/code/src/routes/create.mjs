import { readFileSync } from "node:fs";
import { webAddress } from "../address.mjs";

const form = readFileSync(new URL("create.html", import.meta.url), "utf8");

export const create =
  (store) =>
  ({ method, path, body }) => {
    if (method === "GET" && path === "/new") return { status: 200, html: form };
    if (method !== "POST" || path !== "/links") return undefined;
    const url = webAddress(body);
    if (!url) return { status: 400, json: { error: "Send an http or https address." } };
    return { status: 201, json: { short: `/s/${store.add(url).slug}` } };
  };
