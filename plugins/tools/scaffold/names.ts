const RESERVED = new Set(
  `break case catch class const continue debugger default delete do else enum export extends false finally for function if
  import in instanceof new null return super switch this throw true try typeof var void while with implements interface let
  package private protected public static yield await eval arguments any unknown never number string boolean symbol object
  undefined bigint`.split(/\s+/),
);
/** These can name a class, but where a type is expected they are operators. */
const TYPE_OPERATORS = new Set(["keyof", "infer", "readonly", "unique", "asserts", "abstract", "intrinsic"]);

export const MEMBER_LIMIT = 30;
export const RELATION_LIMIT = 300;

const isIdentifier = (name: string): boolean => /^[A-Za-z_]\w{0,59}$/.test(name);

/** Whether it can name a class, a parameter or a type parameter. */
export const isUsable = (name: string): boolean => isIdentifier(name) && !RESERVED.has(name);
export const isReferable = (name: string): boolean => isUsable(name) && !TYPE_OPERATORS.has(name);
export const isMemberName = (name: string): boolean =>
  isIdentifier(name) && name !== "constructor" && name !== "prototype";

/** A scaffold, and what went into it. */
export interface Scaffold {
  declarations: string[];
  members: number;
  areMembersCapped: boolean;
  typedFields: number;
  unresolvedFields: number;
  relations: number;
  skippedRelations: number;
  areRelationsCapped: boolean;
}

export function emptyScaffold(): Scaffold {
  return {
    declarations: [],
    members: 0,
    areMembersCapped: false,
    typedFields: 0,
    unresolvedFields: 0,
    relations: 0,
    skippedRelations: 0,
    areRelationsCapped: false,
  };
}

export function declaration(head: string, lines: readonly string[]): string {
  return lines.length === 0 ? `${head} {}\n` : `${head} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}
