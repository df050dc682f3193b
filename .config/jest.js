import { fileURLToPath } from "node:url";

const common = {
  rootDir: fileURLToPath(new URL("..", import.meta.url)),
  roots: ["core", "plugins", "cli", "examples"].map((folder) => `<rootDir>/${folder}`),
  extensionsToTreatAsEsm: [".ts"],
  resolver: "<rootDir>/.config/jest-resolver.cjs",
  globalSetup: "<rootDir>/.config/jest-setup.js",
  transform: {
    "\\.ts$": [
      "@swc/jest",
      { jsc: { experimental: { keepImportAttributes: true }, target: "es2023", parser: { syntax: "typescript" } } },
    ],
  },
};

export default {
  // End-to-end tests start processes, which is slow on a busy CI machine. No test measures time.
  testTimeout: 120_000,
  workerIdleMemoryLimit: "1GB",
  projects: [
    { ...common, displayName: "default", testMatch: ["**/*.test.ts", "!**/*.real.test.ts"] },
    // These need programs that .ci/run installs.
    { ...common, displayName: "real", testMatch: ["**/*.real.test.ts"] },
  ],
};
