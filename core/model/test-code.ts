import { sharedFolders } from "../files/paths.js";

const FOLDER =
  /^(?:_*(?:tests?|specs?|mocks?|fixtures?)_*|e2e|test-?(?:data|utils?|fixtures)|examples?|samples?|snippets|demos?|bench(?:es|marks?)?)$|[._-](?:(?:unit|integration)?tests?|specs|benchmarks?)$/i;
/** Gradle's `jvmTest`, and .NET's `Shop.Tests.Unit`. */
const SOURCE_SET = /^[a-z]+Test$|\w\.Tests?\.[A-Z]/;
const FILE = /(?:[._-](?:test|spec|mock|bench|stories)|[a-z\d](?:Tests?|IT))\.\w+$|^(?:test_|conftest\.)/;
/** Below these, folders are packages, and `com/example` is no sample. */
const PACKAGE_ROOT = /^(?:com|org|net|io|main)$/;

/** Whether a file is test, sample or benchmark code. The folders that it shares with `seenFrom` do not count. */
export function isTestCode(path: string, seenFrom = ""): boolean {
  const parts = path.split("/");
  const root = parts.findIndex((part) => PACKAGE_ROOT.test(part));
  const folders = parts.slice(sharedFolders(path, seenFrom), root < 0 ? -1 : root);
  return folders.some((folder) => FOLDER.test(folder) || SOURCE_SET.test(folder)) || FILE.test(parts.at(-1) ?? "");
}
