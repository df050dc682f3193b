import type { ReactNode } from "react";
import type { DiagramDetails } from "../wire.js";

export function Lines({
  lines,
  marked,
}: {
  lines: readonly { line: number; text: string }[];
  marked: ReadonlyMap<number, string>;
}): ReactNode {
  return (
    <pre className="lines" tabIndex={0}>
      {lines.map(({ line, text }) => (
        <span key={line} className={marked.get(line)} data-line={line}>
          {text}
          {"\n"}
        </span>
      ))}
    </pre>
  );
}

export function linesOf({ source, firstLine }: DiagramDetails): { line: number; text: string }[] {
  return source
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((text, index) => ({ line: firstLine + index, text }));
}

/** Each finding with its line in the diagram and its lines in the code. */
export function Findings({ details }: { details: DiagramDetails | undefined }): ReactNode {
  if (!details) return null;
  const {
    findings,
    coverage: { verified, contradicted, unverified },
    advice,
    source,
    path,
  } = details;
  const drawn = source ? linesOf(details) : [];
  return (
    <section>
      <h2>Against the code</h2>
      <div className="meter" aria-hidden>
        {Object.entries({ true: verified, error: contradicted, idle: unverified }).map(
          ([kind, count]) => count > 0 && <span key={kind} className={kind} style={{ flexGrow: count }} />,
        )}
      </div>
      <p className="quiet">
        {verified} verified, {contradicted} contradicted, {unverified} unverified. {advice}
      </p>
      {findings.map(({ rule, severity, message, suggestion, diagram, code, excerpt }, index) => {
        const own = drawn.filter(({ line }) => line === diagram.line && diagram.path === path);
        return (
          <article key={index} className={`finding ${severity}`}>
            <h3>
              {severity} · {rule}
            </h3>
            <p>
              {message}{" "}
              {suggestion && (
                <>
                  Did you mean <code>{suggestion}</code>?
                </>
              )}
            </p>
            {own.length > 0 && <Lines lines={own} marked={new Map([[diagram.line, severity]])} />}
            {code && (
              <p className="quiet">
                {code.path}:{code.line}
              </p>
            )}
            {code && <Lines lines={excerpt} marked={new Map([[code.line, "info"]])} />}
          </article>
        );
      })}
    </section>
  );
}
