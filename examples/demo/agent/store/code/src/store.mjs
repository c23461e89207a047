import { slugOf } from "./slug.mjs";

export function createStore() {
  const links = new Map();
  return {
    add(url) {
      const link = { slug: slugOf(links.size), url, visits: 0 };
      links.set(link.slug, link);
      return link;
    },
    visit(slug) {
      const link = links.get(slug);
      if (link) link.visits += 1;
      return link?.url;
    },
    all: () => [...links.values()],
  };
}
