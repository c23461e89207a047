import { webAddress } from "../address.mjs";

export const create =
  (store) =>
  ({ method, path, body }) => {
    if (method !== "POST" || path !== "/links") return undefined;
    const url = webAddress(body);
    if (!url) return { status: 400, json: { error: "Send an http or https address." } };
    return { status: 201, json: { short: `/s/${store.add(url).slug}` } };
  };
