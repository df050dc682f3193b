import {
  type DiagramModel,
  type Directives,
  fold,
  matcherFor,
  type Remark,
  type Settings,
} from "../../../core/index.js";

/** Diagrams here record intent or history, which the code is free to leave behind. */
const HISTORY_FOLDER = /(?:^|\/)(?:adrs?|decisions|rfcs|proposals|archive)\//i;
const WORD = /"([^"]*)"|((?:\{[^{}]*\}|[^\s,])+)/g;

export interface Instructions {
  directives: Directives;
  /** It is off only because of its folder. */
  isHistory: boolean;
  severities: Settings["rules"];
}

/** The config's overrides come first, so that the diagram's own comments have the last word. */
export function instructionsFor(
  settings: Settings,
  diagram: DiagramModel,
  path: string,
  firstLine: number,
): Instructions {
  const overrides = settings.overrides.filter(({ files }) => matcherFor([files].flat())(path));
  const range = { start: 0, end: 0, line: firstLine };
  const remarks = [
    ...overrides.flatMap(({ directives }) => directives.map((text) => ({ text, range }))),
    ...diagram.comments.flatMap((remark) => {
      const text = /^diagrams:(.*)/i.exec(remark.text)?.[1];
      return text === undefined ? [] : [{ ...remark, text }];
    }),
  ];
  const isHistory = HISTORY_FOLDER.test(path);
  const directives: Directives = {
    scope: [],
    bindings: [],
    ignored: [],
    isComplete: false,
    isOff: isHistory,
    unknown: [],
  };
  for (const remark of remarks) if (!follow(directives, remark)) directives.unknown.push(remark);
  return {
    directives,
    isHistory,
    severities: Object.assign({}, settings.rules, ...overrides.map(({ rules }) => rules)),
  };
}

function follow(directives: Directives, { text, range }: Remark): boolean {
  const [, verb = "", rest = ""] = /^\s*(\w+)(.*)/.exec(text) ?? [];
  const [first, ...others] = Array.from(rest.matchAll(WORD), ([, quoted, bare]) => quoted ?? bare ?? "");
  const word = verb.toLowerCase();
  if (word === "off" || word === "on") directives.isOff = word === "off";
  else if (word === "complete") directives.isComplete = true;
  else if (word === "scope" && first) directives.scope.push(...[first, ...others].map((glob) => ({ glob, range })));
  else if (word === "bind" && first && others.length > 0)
    directives.bindings.push({ element: first, targets: others, range });
  else if (word === "ignore" && first)
    directives.ignored.push(...rest.split(",").map((subject) => subject.replaceAll('"', "").trim()));
  else return false;
  return true;
}

/** Ignoring a type ignores its members and arrows too. */
export function isIgnored({ ignored }: Directives, subject: string): boolean {
  // Folded, since an id that is a keyword is written `_file`, and people say `file`.
  const tidy = (text: string): string => text.replace(/-+>/, ">").replace(/[^.>]+/g, (name) => fold(name) || name);
  const ends = subject.split(" -> ");
  const covering = [subject, ...ends.flatMap((end) => [end, end.replace(/\.[^.]*$/, "")])];
  return ignored.some((each) => covering.map(tidy).includes(tidy(each)));
}
