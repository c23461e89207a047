/** A test's name, less what in its printed parameters differs from run to run. Twins are then told by their order. */
export const stableName = (name: string): string =>
  name
    .replace(/\$\$Lambda[$/\w.]*/g, "$$Lambda")
    .replace(/(?<=[\w;])@[\da-f]{5,8}\b| at 0x[\da-f]+|:0x[\da-f]{8,}/g, "")
    .replace(/[\da-f]{8}-[\da-f]{4}-[147][\da-f]{3}-[\da-f]{4}-[\da-f]{12}/g, "<uuid>");
