import { createRequire } from "node:module";
import type { ELK, ElkNode } from "elkjs";
import { serve } from "../../renderers/shared/thread.js";

const Engine = createRequire(import.meta.url)("elkjs/lib/elk.bundled.js") as new () => ELK;
const engine = new Engine();

serve((graph: ElkNode): Promise<ElkNode> => engine.layout(graph));
