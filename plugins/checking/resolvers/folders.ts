import {
  type Codebase,
  type Entity,
  fold,
  found,
  groupBy,
  type Inquiry,
  isTestCode,
  weakMemo,
} from "../../../core/index.js";
import type { Answers } from "./inquiry.js";

const NOT_CODE = /^(?:actor|person|database|queue|cloud|interface|usecase|storage|file|port\w*|junction|external)$/;

const foldersByName = weakMemo(({ files }: Codebase) => {
  const folders = new Set<string>();
  for (const { path } of files.filter(({ language }) => !language.isSchema)) {
    for (
      let end = path.lastIndexOf("/");
      end > 0 && !folders.has(path.slice(0, end));
      end = path.lastIndexOf("/", end - 1)
    ) {
      folders.add(path.slice(0, end));
    }
  }
  return groupBy(folders, (folder) => fold(folder.slice(folder.lastIndexOf("/") + 1)));
});

/** An element that is named like exactly one source folder may stand for it. A name alone is a guess. */
export function resolveFolders(entities: readonly Entity[], { code, path }: Inquiry): Answers {
  const folderFor = ({ label, id }: Entity): string | undefined => {
    for (const name of [label.split("\n")[0] ?? "", id]) {
      const folders = (foldersByName(code).get(fold(name)) ?? []).filter((folder) => !isTestCode(`${folder}/`, path));
      if (folders.length > 0) return folders.length === 1 ? folders[0] : undefined;
    }
    return undefined;
  };
  const drawn = entities.filter(({ kind, stereotypes }) => ![kind, ...stereotypes].some((word) => NOT_CODE.test(word)));
  const answers: Answers = new Map();
  for (const [folder, [entity, ...rivals]] of groupBy(drawn, folderFor)) {
    if (!folder || !entity || rivals.length > 0) continue;
    const files = code.files.filter((file) => file.path.startsWith(`${folder}/`));
    answers.set(entity, found({ is: "files", files }, "weak"));
  }
  return answers;
}
