const CREDENTIAL = "passw|passphrase|secret|token|credential|private_?key|api_?key|httpHeaders";

const XML_ELEMENT = new RegExp(`<([\\w.-]*(?:${CREDENTIAL})[\\w.-]*)>[^]*?</\\1>`, "gi");
const LINE = new RegExp(`^.*(?:${CREDENTIAL}|_auth|npmAuth|[._]key)\\w*["']?[ \\t]*[=: \\t].*$`, "gim");
const URL_USER = /(https?:\/\/)[^\s/]*@/g;

/** A tool's file of settings, such as an `.npmrc` or a `settings.xml`, that still names its registries and lets nobody in. */
export const withoutCredentials = (text: string): string =>
  text.replace(URL_USER, "$1").replace(text.trimStart().startsWith("<") ? XML_ELEMENT : LINE, "");
