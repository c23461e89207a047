import type { Manifest } from "../../profile.js";
import { canonicalXml, descendants, type Element, elementsAt, parseXml, textAt } from "../../xml.js";

const TEST_TOOLS = /surefire|failsafe|checkstyle|spotless|pmd|spotbugs|jacoco|enforcer/;
const GUARDED_PROPERTY = new RegExp(
  String.raw`^(skip\w*|test|groups|excludedGroups|argLine)$|^maven\.test\.|^(${TEST_TOOLS.source})\.(?!.*version)`,
);
const SETTINGS = [
  "repositories",
  "pluginRepositories",
  "build/extensions",
  "build/testSourceDirectory",
  "build/defaultGoal",
];

/** Splits a POM into its dependencies and what decides how tests and gates run. */
export function readManifest(_path: string, text: string): Manifest | undefined {
  const pom = parseXml(text);
  if (pom?.tag !== "project") return undefined;
  const properties = new Map(
    elementsAt(pom, "properties").flatMap(({ children }) => children.map((each) => [each.tag, each.text.trim()])),
  );
  const dependencies = descendants(pom)
    .filter(({ tag }) => tag === "dependency" || tag === "parent" || tag === "plugin")
    .map((each) => ({
      name: [textAt(each, "groupId"), textAt(each, "artifactId")].filter(Boolean).join(":"),
      version: textAt(each, "version").replace(/\$\{(.*?)\}/g, (whole, name: string) => properties.get(name) ?? whole),
    }));
  const guarded = [
    ...guardedIn(pom, ""),
    ...elementsAt(pom, "profiles/profile").flatMap((profile) => {
      const prefix = `profile ${textAt(profile, "id")}: `;
      const own = guardedIn(profile, prefix);
      const switches = own.length > 0 ? elementsAt(profile, "activation") : [];
      return [...own, ...switches.map((element) => ({ name: `${prefix}activation`, element }))];
    }),
  ];
  const isGuarded = (element: Element): boolean => guarded.some((each) => each.element === element);
  const versionsOf = (name: string): string =>
    [...new Set(dependencies.filter((each) => each.name === name).map(({ version }) => version))]
      .filter(Boolean)
      .join(", ");
  return {
    dependencies: Object.fromEntries(dependencies.map(({ name }) => [name, versionsOf(name)])),
    // Any release of a plugin is welcome.
    guarded: Object.fromEntries(
      guarded.map(({ name, element }) => [name, canonicalXml(element, ({ tag }) => tag === "version")]),
    ),
    rest: canonicalXml(pom, isGuarded),
  };
}

function guardedIn(model: Element, prefix: string): { name: string; element: Element }[] {
  const plugins = ["build/plugins", "build/pluginManagement/plugins"].flatMap((path) =>
    elementsAt(model, `${path}/plugin`)
      .filter((plugin) => TEST_TOOLS.test(textAt(plugin, "artifactId")))
      .flatMap((plugin) =>
        plugin.children
          .filter(({ tag }) => tag === "configuration" || tag === "executions")
          .map((element) => ({ name: `${path}/${textAt(plugin, "artifactId")}/${element.tag}`, element })),
      ),
  );
  const properties = elementsAt(model, "properties")
    .flatMap(({ children }) => children.filter(({ tag }) => GUARDED_PROPERTY.test(tag)))
    .map((element) => ({ name: `properties/${element.tag}`, element }));
  const settings = SETTINGS.flatMap((name) => elementsAt(model, name).map((element) => ({ name, element })));
  return [...plugins, ...properties, ...settings].map(({ name, element }) => ({ name: prefix + name, element }));
}
