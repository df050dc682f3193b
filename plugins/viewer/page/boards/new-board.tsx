import { type ReactNode, useState } from "react";
import type { BoardContents } from "../../boards/wire.js";
import type { Overview } from "../../wire.js";
import { hrefOf } from "../badge.js";
import { Choice, Form } from "../fields.js";
import { messageOf, tool } from "../server.js";
import type { HomePanelProps } from "../views.js";

export function NewBoard({ overview, reload }: HomePanelProps): ReactNode {
  const { name, projects, isMember } = overview as Overview & BoardContents;
  const [problem, setProblem] = useState<string>();

  async function create({ name: title, kind = "", project }: Record<string, string>): Promise<void> {
    try {
      const projectId = project || (await tool("create_project", { name: isMember ? name : title })).id;
      const { id } = await tool(`create_${kind}`, { projectId, name: title });
      await reload();
      location.hash = hrefOf({ key: id });
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
  }

  return (
    <section>
      <h2>New board</h2>
      <Form action="Create board" onSubmit={create}>
        <input name="name" aria-label="Board name" placeholder="Name" required />
        <Choice name="kind" label="Kind" options={{ whiteboard: "ER whiteboard", canvas_board: "Canvas" }} />
        <Choice
          name="project"
          label="Project"
          options={{ ...Object.fromEntries(projects.map((each) => [each.id, each.name])), "": "In a new project" }}
        />
      </Form>
      {problem && (
        <p className="banner" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}
