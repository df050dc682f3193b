import { type ReactNode, useState } from "react";
import type { Entry } from "../wire.js";
import { messageOf, pictureUrl } from "./server.js";

interface FrameProps {
  entry: Entry;
  error?: string;
  tools?: ReactNode;
  panel?: ReactNode;
  children: ReactNode;
}

/** What every view has: its name, downloads, an error over the picture, and a panel at the side. */
export function Frame({ entry: { name, address, type }, error, tools, panel, children }: FrameProps): ReactNode {
  const [failure, setFailure] = useState<string>();
  const download = (format: "svg" | "png"): void => {
    const file = `${address
      .replace(/.*[/:]/, "")
      .replace(/(?:\.\w+)+(?=#|$)/, "")
      .replace("#", "-")}.${format}`;
    setFailure(undefined);
    pictureUrl(address, format).then(
      (href) => Object.assign(document.createElement("a"), { href, download: file }).click(),
      (thrown: unknown) => setFailure(messageOf(thrown)),
    );
  };
  return (
    <div className="view">
      <header>
        <div>
          <h1>{name}</h1>
          <p className="quiet">
            {address.replace(/^project:/, "")} · {type}
          </p>
        </div>
        {tools}
        <button aria-label="Download SVG" onClick={() => download("svg")}>
          ↓ SVG
        </button>
        <button aria-label="Download PNG" onClick={() => download("png")}>
          ↓ PNG
        </button>
      </header>
      <div className="picture">
        {children}
        {(error ?? failure) && (
          <p className="banner" role="alert">
            {error ?? failure}
          </p>
        )}
      </div>
      {panel && <aside aria-label="Details">{panel}</aside>}
    </div>
  );
}
