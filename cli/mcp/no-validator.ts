/**
 * The SDK validates JSON Schema only when a server asks its user for input, or a client calls a tool. We do neither,
 * so the build leaves the SDK's validator out: it is a sixth of what start-up would load.
 */
export const jsonSchemaValidator = {
  getValidator: () => (): never => {
    throw new Error("No JSON Schema is validated here.");
  },
};
