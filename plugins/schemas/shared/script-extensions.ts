/** JavaScript and TypeScript. Files with JSX hold no models. */
export const SCRIPT_EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];
