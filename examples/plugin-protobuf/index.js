/** @type {import("diagrams-keeper").Plugin} */
export default {
  name: "protobuf",
  apply({ hooks }) {
    hooks.languages.tap("protobuf", (languages) => {
      const module = new URL("./language.js", import.meta.url);
      languages.add({ name: "protobuf", extensions: [".proto"], version: 1, module });
    });
  },
};
