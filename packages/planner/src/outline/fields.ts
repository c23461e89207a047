/** Reads one value of an answer, and says in `reasons` what is wrong with it. `at` is its path, as in "slices[0].id". */
export type Reader<A> = (value: unknown, at: string, reasons: string[]) => A;

/** The keys of an object, each with the other names by which it is taken. */
export type Keys<Key extends string> = Readonly<Record<Key, readonly string[]>>;

/** Keys that are Brunch's to set, or that only remark on the answer. */
const IGNORED =
  /^(?:verifications?|targets?|tests?|testfiles?|probe|examples|mode|spec|schema(?:version)?|title|name|notes?|comments?|rationale|reasoning|risks|assumptions|tags|labels)$/;
const MEANINGFUL =
  /dep|after|before|block|need|requi|prereq|wait|parent|epic|slice|file|path|writ|creat|modif|touch|deriv|cover|criteri|accept|expect|reach|build|stack/;

const fold = (key: string): string => key.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const isEmpty = (value: unknown): boolean =>
  typeof value === "object" && value !== null
    ? Object.values(value).every(isEmpty)
    : `${(value as string | undefined) ?? ""}`.trim() === "";

/**
 * An object's values by their proper keys, whatever the case and separators. An unknown key goes back if dropping it
 * could change the plan: if it holds a list, or its name is about order, files or tracing.
 */
export function fieldsOf<Key extends string>(
  value: Record<string, unknown>,
  keys: Keys<Key>,
  { at, reasons }: { at: string; reasons: string[] },
): <A>(key: Key, read: Reader<A>) => A {
  const known = Object.keys(keys) as Key[];
  const found = new Map<Key, unknown>();
  const properFirst = Object.entries(value).toSorted(([a], [b]) => Number(b in keys) - Number(a in keys));
  for (const [given, field] of properFirst.filter(([, each]) => !isEmpty(each))) {
    const name = fold(given);
    const key = known.find((each) => fold(each) === name || keys[each].includes(name));
    const first = key && found.get(key);
    if (key && first === undefined) found.set(key, field);
    else if (key && (Array.isArray(first) || Array.isArray(field))) found.set(key, [first, field].flat());
    else if (key && first !== field)
      reasons.push(`${at || "The answer"} has both ${key} and "${given}". Give only ${key}.`);
    else if (!key && !IGNORED.test(name) && (Array.isArray(field) || MEANINGFUL.test(name)))
      reasons.push(
        `${at || "The answer"} has the key "${given.slice(0, 80)}", which Brunch does not read. Say it with one of ${known.join(", ")}, or leave it out.`,
      );
  }
  return (key, read) => read(found.get(key), at ? `${at}.${key}` : key, reasons);
}

export const text: Reader<string> = (value, at, reasons) => {
  if (typeof value === "string" || typeof value === "number") return String(value);
  reasons.push(value === undefined ? `${at} is missing.` : `${at} must be text.`);
  return "";
};

export const optional =
  <A>(read: Reader<A>): Reader<A | undefined> =>
  (value, at, reasons) =>
    value === undefined ? undefined : read(value, at, reasons);

export const flag: Reader<boolean> = (value, at, reasons) => {
  const word = typeof value === "string" ? value.trim().toLowerCase() : value;
  if (word === false || word === "false" || word === "no") return false;
  if (word !== true && word !== "true" && word !== "yes") reasons.push(`${at} must be true or false.`);
  return true;
};

/** One value stands for a list of one. */
export const listOf =
  <A>(read: Reader<A>): Reader<A[]> =>
  (value, at, reasons) =>
    [value].flat().flatMap((each, index) => (isEmpty(each) ? [] : [read(each, `${at}[${index}]`, reasons)]));

/** Ids, codes or paths. "a, b" and "none" each have more than one reading. */
export const names: Reader<string[]> = (value, at, reasons) => {
  if (typeof value === "string" && /[,\n]|^(?:none|n\/a)$/i.test(value.trim()))
    reasons.push(`${at} must be a list, such as ["a", "b"], or [] for none.`);
  return listOf(text)(value, at, reasons);
};
