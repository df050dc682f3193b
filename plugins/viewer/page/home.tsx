import type { ReactNode } from "react";
import type { Checks, Overview } from "../wire.js";
import { Badge, counted, hrefOf } from "./badge.js";
import type { Live } from "./live.js";
import { homePanels } from "./views.js";

const tallyOf = ({ errors = 0, warnings = 0 }: Partial<Checks[string]> = {}): string =>
  [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")].filter(Boolean).join(", ");

export function Home({
  overview: { value: overview, error, reload },
  checks,
  isLost,
}: {
  overview: Live<Overview>;
  checks: Checks;
  isLost: boolean;
}): ReactNode {
  if (!overview)
    return (
      error && (
        <p className="banner" role="alert">
          {error}
        </p>
      )
    );
  const { name, entries, isMember } = overview;
  const weightOf = (address: string): number =>
    (checks[address]?.errors ?? 0) * 1000 + (checks[address]?.warnings ?? 0);
  const stale = entries
    .filter(({ address }) => weightOf(address) > 0)
    .sort((a, b) => weightOf(b.address) - weightOf(a.address));
  const checked = entries.flatMap(({ address }) => (weightOf(address) === 0 && checks[address]) || []);
  const trueCount = checked.filter(({ verified }) => verified > 0).length;

  return (
    <div className="home">
      <h1>{name}</h1>
      {isLost && (
        <p className="banner" role="alert">
          That diagram is not here. It may have been moved or deleted.
        </p>
      )}
      {entries.length === 0 && (
        <p className="quiet">
          There is nothing here yet. Run <code>diagrams init</code> for a first diagram, or ask your agent for one.
        </p>
      )}
      {isMember && entries.length > 0 && (
        <dl className="tally">
          <div className="error">
            <dd>{stale.length}</dd>
            <dt>with findings</dt>
          </div>
          <div className="true">
            <dd>{trueCount}</dd>
            <dt>true to the code</dt>
          </div>
          <div>
            <dd>{checked.length - trueCount}</dd>
            <dt>with nothing verified</dt>
          </div>
        </dl>
      )}
      {stale.length > 0 && (
        <section>
          <h2>With findings</h2>
          <ul className="cards">
            {stale.map((entry) => (
              <li key={entry.address}>
                <a href={hrefOf(entry)}>
                  <Badge check={checks[entry.address]} />
                  <strong>{entry.name}</strong>
                  <span className="quiet">{entry.address}</span>
                  <span>{tallyOf(checks[entry.address])}</span>
                </a>
              </li>
            ))}
          </ul>
        </section>
      )}
      {homePanels().map((Panel, index) => (
        <Panel key={index} overview={overview} reload={reload} />
      ))}
    </div>
  );
}
