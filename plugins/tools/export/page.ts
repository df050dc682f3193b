import { DiagramsError, type Host, type StoredDiagram } from "../../../core/index.js";

const MAX_PAGE_BYTES = 5_000_000;
const POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'";

const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2128; --faint: #5b6572; --line: #dde1e6; }
@media (prefers-color-scheme: dark) { :root { --page: #14171c; --card: #1d222a; --ink: #e6e9ee; --faint: #9aa4b2; --line: #333b47; } }
* { box-sizing: border-box; }
body { margin: 0; padding: 2.5rem clamp(1rem, 4vw, 3rem); background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 76rem; margin: auto; }
h1 { margin: 0; font-size: 1.5rem; letter-spacing: -0.01em; overflow-wrap: anywhere; }
header p { margin: 0.25rem 0 1.5rem; color: var(--faint); font-size: 0.9rem; }
figure, details { margin: 0 0 1.25rem; border: 1px solid var(--line); border-radius: 12px; box-shadow: 0 1px 3px #0000000f; }
figure { padding: clamp(1rem, 3vw, 2.5rem); background: #fff; overflow: auto; }
img { display: block; max-width: 100%; margin: auto; }
details { background: var(--card); }
summary { padding: 0.75rem 1.25rem; font-weight: 600; cursor: pointer; }
pre { margin: 0; padding: 1rem 1.25rem; border-top: 1px solid var(--line); overflow: auto; font: 0.85rem/1.55 ui-monospace, Menlo, Consolas, monospace; }
@media print { body { padding: 0; background: none; } figure { border: 0; box-shadow: none; } details:not([open]) { display: none; } }
`;

interface Page {
  html: string;
  svgChars: number;
  renderer: string;
  warnings: string[];
}

function escaped(text: string): string {
  return text.replace(
    /[&<>"']/g,
    (sign) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" })[sign] ?? "&#39;",
  );
}

/** One diagram as a page that needs nothing else. The picture is in an `<img>`, where no script of it can run. */
export async function pageOf(
  host: Host,
  diagram: StoredDiagram,
  includeSource: boolean,
  signal?: AbortSignal,
): Promise<Page> {
  const { bytes, renderer, warnings } = await host.render(diagram, { format: "svg", signal });
  const whole = Buffer.from(bytes)
    .toString()
    .replace(/^\s*(?:<\?xml[^>]*>\s*)?(?:<!DOCTYPE[^>]*>\s*)?/i, "");
  // PlantUML's command and server write the source into the picture too.
  const svg = includeSource ? whole : whole.replace(/<\?plantuml-src[^>]*>|<!--SRC=\[[^\]]*\]-->/g, "");
  // An SVG that is as wide as its container would swell a small diagram to fill the page.
  const width = /^[^>]*?<svg\b[^>]*viewBox="\S+ \S+ ([\d.]+) /.exec(svg)?.[1];
  const title = escaped(diagram.address);
  const source = `<details>\n<summary>Source</summary>\n<pre><code>${escaped(diagram.text.replace(/^\uFEFF/, ""))}</code></pre>\n</details>\n`;
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<header>
<h1>${title}</h1>
<p>${escaped(diagram.dialect)} · drawn by ${escaped(renderer)}</p>
</header>
<figure><img alt="The diagram ${title}"${width ? ` width="${Math.ceil(Number(width))}"` : ""} src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}"></figure>
${includeSource ? source : ""}</main>
</body>
</html>
`;
  if (Buffer.byteLength(html) <= MAX_PAGE_BYTES) return { html, svgChars: svg.length, renderer, warnings };
  throw new DiagramsError(
    "TOO_LARGE",
    `The page for ${diagram.address} would be over the limit of ${MAX_PAGE_BYTES} bytes.`,
    { nextStep: "Split the diagram, or leave out its source." },
  );
}
