/** Keeps one result, and makes it again only when it is asked for by another key. */
export function rememberLast<Value>(): (key: readonly unknown[], make: () => Value) => Value {
  let last: { readonly key: string; readonly value: Value } | undefined;
  return (parts, make) => {
    const key = JSON.stringify(parts);
    if (last?.key !== key) last = { key, value: make() };
    return last.value;
  };
}
