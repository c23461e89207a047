const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A new TypeScript project with Vitest. tsx is there so that tests can run a TypeScript program. */
export const vitestScaffold: Readonly<Record<string, string>> = {
  "package.json": json({
    name: "app",
    version: "0.1.0",
    private: true,
    type: "module",
    scripts: { test: "vitest run" },
    devDependencies: { "@types/node": "20.19.25", tsx: "4.21.0", typescript: "6.0.3", vitest: "4.1.12" },
  }),
  "tsconfig.json": json({
    compilerOptions: {
      target: "ES2023",
      module: "Preserve",
      moduleResolution: "Bundler",
      types: ["node"],
      strict: true,
      noEmit: true,
      allowImportingTsExtensions: true,
      skipLibCheck: true,
    },
    exclude: ["node_modules", "dist"],
  }),
  ".gitignore": "node_modules/\n/dist/\n/coverage/\n",
};
