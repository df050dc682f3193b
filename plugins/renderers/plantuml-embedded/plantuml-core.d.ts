declare module "@plantuml/core" {
  export function renderToString(
    lines: string[],
    done: (svg: string) => void,
    failed: (message: string) => void,
    options: { maxSvgSize: number },
  ): void;
}
