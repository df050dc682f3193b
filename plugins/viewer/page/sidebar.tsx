import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { Checks, Entry, Overview } from "../wire.js";
import { Badge, hrefOf } from "./badge.js";
import { sectionTitles, viewFor } from "./views.js";

interface Shown {
  checks: Checks;
  current: string | null;
}

const plain = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function Sidebar({
  overview,
  children,
  ...shown
}: Shown & { overview?: Overview; children: ReactNode }): ReactNode {
  const [query, setQuery] = useState("");
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focusOnSlash = (event: globalThis.KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select")) return;
      event.preventDefault();
      search.current?.select();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);
  const words = plain(query).split(" ");
  const entries = (overview?.entries ?? []).filter(({ name, address, folders }) =>
    words.every((word) => plain([name, address, ...folders].join(" ")).includes(word)),
  );
  const sections = sectionTitles().map((title) => ({
    title,
    own: entries.filter((entry) => viewFor(entry)?.section === title),
  }));

  function step(event: KeyboardEvent<HTMLElement>): void {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .tree a, summary")].filter((stop) =>
      stop.checkVisibility(),
    );
    if (event.key === "Enter" && event.target === search.current) stops.find((stop) => stop.tagName === "A")?.click();
    if (!way) return;
    event.preventDefault();
    stops[stops.indexOf(event.target as HTMLElement) + way]?.focus();
  }

  return (
    <nav className="sidebar" aria-label={sectionTitles().join(" and ")} onKeyDown={step}>
      <a className="project" href="#">
        {overview?.name ?? "Diagrams"}
      </a>
      <input
        ref={search}
        type="search"
        placeholder="Search  ( / )"
        aria-label="Search"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div className="tree">
        {sections.map(
          ({ title, own }) =>
            own.length > 0 && (
              <section key={title}>
                <h2>{title}</h2>
                <Branch key={query} entries={own} depth={0} {...shown} />
              </section>
            ),
        )}
        {query && entries.length === 0 && <p className="quiet">Nothing matches.</p>}
      </div>
      <footer>{children}</footer>
    </nav>
  );
}

function Branch({ entries, depth, ...shown }: Shown & { entries: Entry[]; depth: number }): ReactNode {
  const names = [...new Set(entries.flatMap(({ folders }) => folders[depth] ?? []))].sort((a, b) => a.localeCompare(b));
  return (
    <ul>
      {names.map((name) => {
        const inside = entries.filter(({ folders }) => folders[depth] === name);
        // A chain of folders with nothing else in them is one line.
        const path = inside[0]?.folders ?? [];
        let end = depth + 1;
        while (end < path.length && inside.every(({ folders }) => folders[end] === path[end])) end += 1;
        return (
          <li key={name}>
            <details open>
              <summary>{path.slice(depth, end).join(" / ")}</summary>
              <Branch entries={inside} depth={end} {...shown} />
            </details>
          </li>
        );
      })}
      {entries
        .filter(({ folders }) => folders.length === depth)
        .map((entry) => (
          <li key={entry.address}>
            <a
              href={hrefOf(entry)}
              title={entry.address}
              aria-current={entry.key === shown.current ? "page" : undefined}
            >
              <span>{entry.name}</span>
              <Badge check={shown.checks[entry.address]} />
            </a>
          </li>
        ))}
    </ul>
  );
}
