import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import { type Secret, secretsOf } from "@brunchkit/sandbox/internal/secrets";

/** A larger file is data, and not settings. */
const MAX_BYTES = 1 << 20;

/** The secrets that some files and folders hold. One that is not there holds none. */
export function secretsInFiles(locations: readonly string[]): Secret[] {
  return locations.flatMap(filesAt).flatMap((file) => {
    const name = path.basename(file);
    return secretsInText(name, new TextDecoder().decode(readFileSync(file))).map((secret) => ({
      ...secret,
      name: secret.name === name ? name : `${secret.name} in ${name}`,
    }));
  });
}

function filesAt(location: string): string[] {
  const stats = statSync(location, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() && stats.size <= MAX_BYTES ? [location] : [];
  return readdirSync(location, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink())
    .flatMap((entry) => filesAt(path.join(location, entry.name)));
}

const SETTINGS = [
  // JSON, TOML, and source such as a local_settings.py.
  /(?<![\w.-])([\w.-]{1,100})["']?[ \t]*(?:=>|[:=])[ \t]*(["'])(?<value>[^\n]*?)\2/g,
  // YAML, INI and .npmrc.
  /(?<![\w.-])([\w.-]{1,100})[ \t]*(?:=|: )[ \t]*(?<value>[^\s"'#|>][^\s]*)(?=[ \t]*(?:$|[ \t]#))/gm,
  /<([\w.-]{1,100})>(?<value>[^<\n]+)<\//g,
  // .NET's and Java's XML.
  /\b(?:key|name)="([^"\n]{1,100})"\s+value="(?<value>[^"\n]+)"/g,
];
const PRIVATE_KEY = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY-----(?:(?!-----)[^])+-----END [A-Z0-9 ]{1,40}-----/g;
/** It stands for a value that is kept elsewhere. */
const REFERENCE = /^\$\{?\w+\}?$|^\$\{[^}]*\}$/;

/** The values that a file of settings gives to secret names. A file such as `master.key` is one value. */
function secretsInText(file: string, text: string): Secret[] {
  const named = [
    ...Object.entries(parseEnv(text)).filter(([name]) => /^[A-Za-z_][\w.-]*$/.test(name)),
    ...SETTINGS.flatMap((pattern) =>
      Array.from(text.matchAll(pattern), (match) => [match[1] ?? "", match.groups?.["value"]] as const),
    ),
    ...(/^\S+$/.test(text.trim()) ? [[file, text] as const] : []),
  ];
  return [
    ...named
      // In data, "key" alone is the name of an entry.
      .filter(([name, value = ""]) => !/^keys?$/.test(name) && !REFERENCE.test(value))
      .flatMap(([name, value]) => secretsOf({ [name]: value })),
    ...Array.from(text.matchAll(PRIVATE_KEY), ([value]) => ({ name: "the private key", value })),
  ];
}
