// A registered symbol, because an outside plugin may load a second copy of this package.
const BRAND = Symbol.for("diagrams-keeper.error");

interface ErrorOptions {
  /** What the user should do about it, as a full sentence. */
  nextStep?: string;
  /** Plain data for a tool that presents its own errors. */
  details?: Readonly<Record<string, unknown>>;
  cause?: unknown;
}

/** A failure that users can understand and act on. Anything else that is thrown is a bug. */
export class DiagramsError extends Error {
  readonly [BRAND] = true;
  override readonly name = "DiagramsError";
  readonly nextStep: string | undefined;
  readonly details: Readonly<Record<string, unknown>>;

  /** `code` is for programs, in capitals: `NOT_FOUND`. `CONFIG` and `USAGE` make the command line exit with 2. */
  constructor(
    readonly code: string,
    message: string,
    { nextStep, details = {}, cause }: ErrorOptions = {},
  ) {
    super(message, { cause });
    this.nextStep = nextStep;
    this.details = details;
  }
}

export function isDiagramsError(error: unknown): error is DiagramsError {
  return typeof error === "object" && error !== null && BRAND in error;
}

/** An error's message, followed by its next step where it has one. */
export function explain(error: unknown): string {
  if (isDiagramsError(error) && error.nextStep) return `${error.message} ${error.nextStep}`;
  return typeof error === "object" && error !== null && "message" in error ? String(error.message) : String(error);
}

/** The `ENOENT` of a failed system call. */
export function systemCodeOf(error: unknown): string | undefined {
  const code = typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
  return typeof code === "string" && !isDiagramsError(error) ? code : undefined;
}

/** Runs a plugin's code, so that whatever it throws by accident carries the plugin's name. */
export async function blame<T>(plugin: string, doing: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (isDiagramsError(error) || isCancellation(error)) throw error;
    throw new DiagramsError(
      "PLUGIN",
      `The plugin "${plugin}" failed in ${doing}: ${explain(error).replace(/\.?$/, ".")}`,
      {
        nextStep: "Fix the plugin, or take it out of the config.",
        cause: error,
      },
    );
  }
}

export function isCancellation(error: unknown): boolean {
  return typeof error === "object" && error !== null && "name" in error && error.name === "AbortError";
}
