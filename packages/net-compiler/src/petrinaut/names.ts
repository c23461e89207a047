/**
 * Gives each id a name of its own that matches the editor's `^[A-Z][a-zA-Z]*\d*$`.
 * Digits may come only last, so `s12:write-code` is `SWriteCode12`.
 */
export function createNamer(): (id: string) => string {
  const given = new Set<string>();
  const clashes = new Map<string, number>();
  return (id) => {
    const words = (id.match(/[a-zA-Z]+/g) ?? ["unnamed"]).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
    const plain = words.join("") + id.replace(/\D/g, "");
    let name = plain;
    while (given.has(name)) {
      const count = (clashes.get(plain) ?? 1) + 1;
      clashes.set(plain, count);
      name = `${plain}${count}`;
    }
    given.add(name);
    return name;
  };
}
