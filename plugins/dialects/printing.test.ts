import fc from "fast-check";
import { connect, drawnText, kernelIn, project } from "../../cli/e2e/harness.js";
import { anyModel, AWKWARD, modelWith } from "../../cli/e2e/models.js";

/** What a model says, by position and label, since a printer chooses its own ids. */
function meaning({ kind, entities, relations, messages }) {
  const at = (id) => entities.findIndex(({ qualified }) => qualified === id);
  return {
    kind,
    entities: entities.map(({ label, typeParameters, members }) => [
      // A label that ends in angle brackets reads back as a name with type parameters.
      (typeParameters ? `${label}<${typeParameters}>` : label).replace(" <", "<"),
      ...members.map(({ name, kind, type }) => [name, kind, type]),
    ]),
    relations: relations.map(({ from, to, kind, label }) => [at(from), at(to), kind, label]),
    messages: messages.map(({ from, to, isReply, label }) => [at(from), at(to), isReply, label]),
  };
}

describe.each(["plantuml", "mermaid"])("%s", (dialect) => {
  test("print then parse gives the same model, for any names", async () => {
    const kernel = await kernelIn(project());
    await fc.assert(
      fc.asyncProperty(anyModel, async (model) => {
        const text = await kernel.print(model, dialect);
        const parsed = await kernel.parse({ text, dialect });
        expect({ text, ...meaning(parsed), unread: parsed.unread }).toEqual({ text, ...meaning(model), unread: [] });
      }),
      { seed: 7, numRuns: 600 },
    );
  });

  test.each(["class", "sequence", "er", "state", "flowchart"])(
    "awkward names are drawn as written in a %s diagram",
    async (kind) => {
      const [kernel, server] = [await kernelIn(project()), await connect(project())];
      const drawn = await drawnText(server, { content: await kernel.print(modelWith(kind, AWKWARD), dialect) });
      expect(AWKWARD.filter((name) => drawn.split(name.replaceAll(" ", "")).length < 3)).toEqual([]);
    },
  );
});
