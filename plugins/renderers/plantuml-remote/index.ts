import { type Plugin, Type } from "../../../core/index.js";
import { TimeoutOption } from "../shared/limits.js";

const PUBLIC_SERVER = "https://www.plantuml.com/plantuml";
const Options = Type.Object({ timeoutMs: TimeoutOption }, { additionalProperties: false });

/** A PlantUML server. Source leaves the machine, so only the user's environment can turn it on, never a repository's config. */
export const plantumlRemote: Plugin<typeof Options.static> = {
  name: "remote-plantuml",
  options: Options,
  apply({ hooks, settings: { env } }, { timeoutMs }) {
    hooks.renderers.tap("remote-plantuml", (renderers) =>
      renderers.add({
        name: "remote-plantuml",
        dialects: ["plantuml"],
        formats: ["svg", "png"],
        advice: "set ALLOW_REMOTE_PLANTUML=true, which sends the source to PLANTUML_SERVER_URL.",
        isAvailable: () => env.ALLOW_REMOTE_PLANTUML === "true" && env.DISABLE_REMOTE_PLANTUML !== "true",
        render: async (job) =>
          (await import("./render.js")).render(env.PLANTUML_SERVER_URL || PUBLIC_SERVER, timeoutMs, job),
      }),
    );
  },
};
