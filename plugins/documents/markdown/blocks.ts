import MarkdownIt, { type Token } from "markdown-it";
import { boundedQuote } from "./bounded-quote.js";
import { admonition, colonFence, indentedInMdx, type Reading, tagsAboveFence } from "./extensions.js";

/** Far deeper than any page nests its lists, and well within the stack. */
const MAX_NESTING = 500;
const INTERRUPTING = { alt: ["paragraph", "reference", "blockquote", "list"] };

const parser = new MarkdownIt("commonmark", { maxNesting: MAX_NESTING });
// Only blocks matter here, and reading the spans inside them is most of a parser's time.
parser.core.ruler.enableOnly(["normalize", "block"]);
parser.block.ruler.after("fence", "colon_fence", colonFence, INTERRUPTING);
parser.block.ruler.after("fence", "admonition", admonition, INTERRUPTING);
parser.block.ruler.before("blockquote", "bounded_quote", boundedQuote);
parser.block.ruler.before("html_block", "tags_above_fence", tagsAboveFence);
parser.block.ruler.before("code", "indented_in_mdx", indentedInMdx, INTERRUPTING);

/** The tokens of a page's blocks, in order. A token's `map` counts lines from 0, and its end is exclusive. */
export function blocksIn(text: string, reading: Reading = {}): Token[] {
  return parser.parse(text.replace(/^\uFEFF/, ""), { ...reading });
}
