/** The text of a JSON file in a scaffold. */
export const jsonFile = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** A new TypeScript project, given what its package.json and its compiler need for one runner. */
export const typescriptProject = (manifest: object, compilerOptions: object): Readonly<Record<string, string>> => ({
  "package.json": jsonFile({ name: "app", version: "0.1.0", private: true, ...manifest }),
  "tsconfig.json": jsonFile({
    compilerOptions: { target: "ES2023", ...compilerOptions, strict: true, noEmit: true, skipLibCheck: true },
    exclude: ["node_modules", "dist"],
  }),
  ".gitignore": "node_modules/\n/dist/\n/coverage/\n",
});

/** The compiler's options where a runner loads TypeScript as a bundler does. */
export const BUNDLED = { module: "Preserve", moduleResolution: "Bundler", allowImportingTsExtensions: true };

/** What a project on Node needs for TypeScript. tsx is there so that tests can run a TypeScript program. */
export const NODE_TYPESCRIPT = { "@types/node": "20.19.25", tsx: "4.21.0", typescript: "6.0.3" };
