import type { Environment } from "./command.js";

/** A value that must not leave the machine, and what to call it in a message. */
export interface Secret {
  readonly name: string;
  readonly value: string;
}

/** Local gateways take a placeholder such as "none" for a key, and hiding that word would garble ordinary text. */
export const SHORTEST_SECRET = 8;

const SECRET_NAME =
  /(?:TOKEN|SECRETS?|PASSWORDS?|PASSWD|PASSPHRASE|(?:API|ACCESS|SECRET|PRIVATE)KEY|(?:^|_)(?:KEYS?|PASS|PAT|CREDENTIALS?)|_PWD|_AUTH$|_AUTH_IDENT)(?:_|\d*$)/;
/** These say where a secret is, what it is called or how it is used, and their values are ordinary text. */
const ABOUT_A_SECRET = new RegExp(
  [
    /_(?:FILE|PATH|DIR|NAME|TYPE|ENDPOINT|UR[LI]|ROUTE|HEADER|FIELD|PREFIX|ISSUER|AUDIENCE|ALGORITHM|POLICY|ENABLED)$/,
    /_(?:LENGTH|SIZE|TTL|LIFETIME|MS|SECONDS|MINUTES|HOURS|DAYS|EXPIR[A-Z]+(?:_IN)?)$/,
    /^GIT_CONFIG_KEY_|^GOOGLE_APPLICATION_CREDENTIALS$|(?:^|_)PUBLI(?:C|SHABLE)_KEY$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Whether a variable or a setting is named as a secret, in any of the usual ways to join words. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase();
  return SECRET_NAME.test(words) && !ABOUT_A_SECRET.test(words);
}

/** In a URL, before its host or in its query, or in a connection string. */
const PASSWORD_INSIDE =
  /(?<=:\/\/[^\s/:@]{0,256}:)[^\s/@]{1,2048}(?=@)|(?<=(?:^|[;?&]) ?(?:password|pwd|AccountKey|token|secret|api_?key)=)[^\s;&]+/i;

/** Everyone knows these, and honest code is full of them. */
const COMMON_WORD =
  /^(password|postgres(ql)?|rabbitmq|minioadmin|changeme|changeit|localhost|development|production|undefined|disabled|required|optional)$/i;

/** The values of variables that are named as secrets, and the passwords in the addresses and connection strings that others hold. */
export const secretsOf = (variables: Environment): Secret[] =>
  Object.entries(variables).flatMap(([name, given = ""]) => {
    const value = isSecretName(name) ? given.trim() : (PASSWORD_INSIDE.exec(given)?.[0] ?? "");
    return value.length >= SHORTEST_SECRET && !COMMON_WORD.test(value) ? [{ name, value }] : [];
  });

/** A log may get a value of several lines one line at a time. A shorter line, or a key's frame, is no secret alone. */
const SECRET_LINE = /^(?!-----)\S{16,}$/;

/** Each secret as it is, as JSON and a URL would spell it, and line by line. The longest come first, as one may hold another. */
export function spellingsOf(secrets: readonly Secret[]): Secret[] {
  const spelled = secrets.flatMap(({ name, value }) =>
    [
      value,
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(Buffer.from(value).toString()),
      ...value.split(/\r?\n/).filter((line) => SECRET_LINE.test(line)),
    ].map((each) => [each, { name, value: each }] as const),
  );
  return [...new Map(spelled).values()].sort((a, b) => b.value.length - a.value.length);
}

/** Hides secrets in a text. Do this before cutting the text, or part of a secret may survive. */
export const redact = (text: string, secrets: readonly string[]): string =>
  secrets.reduce((hidden, secret) => hidden.replaceAll(secret, "[redacted]"), text);
