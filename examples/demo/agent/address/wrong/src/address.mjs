export const webAddress = (text) => (URL.canParse(text) ? new URL(text).href : undefined);
