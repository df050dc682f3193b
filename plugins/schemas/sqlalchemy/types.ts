import { declared } from "../shared/index.js";
import { type Bound, type Evaluator, isNone, libraryName, MAX_DEPTH, ownerOf } from "./evaluator.js";

const tableOf = (list: string): Map<string, string> =>
  new Map(
    list.split(/\s+/).map((entry) => {
      const [name = "", type = name.toLowerCase()] = entry.split(":");
      return [name, type];
    }),
  );

/** SQLAlchemy's own types, and those of SQLModel. A name in capitals is the SQL type itself. */
const SQL_TYPES = tableOf(`Integer BigInteger:bigint SmallInteger:smallint String:varchar Unicode:varchar Text
  UnicodeText:text AutoString:varchar Boolean Date DateTime Time Interval Float Double Numeric LargeBinary:blob
  PickleType:blob Uuid GUID:uuid DOUBLE_PRECISION:double`);
/** What an annotation gives where no type is named. */
const PYTHON_TYPES = tableOf(`int:integer str:varchar bool:boolean float bytes:blob Decimal:numeric date datetime time
  timedelta:interval UUID EmailStr:varchar`);
const TAKES_SIZE = /^(?:n?(?:var)?char|numeric|decimal|(?:var)?binary)$/;

/** Empty where the code does not tell, or the type differs between databases. */
export async function sqlTypeOf(python: Evaluator, given: Bound | undefined, depth = 0): Promise<string> {
  if (!given || depth > MAX_DEPTH) return "";
  const bound = await python.follow(given);
  const { value, scope } = bound;
  if (libraryName(bound) === "with_variant") {
    const base = ownerOf(value);
    return sqlTypeOf(python, base && { value: base, scope }, depth + 1);
  }
  const callee = value.kind === "call" ? await python.calleeOf(value, scope) : bound;
  if (callee.value.kind === "type") {
    const isPlain = !declared(callee.value, "function", "load_dialect_impl");
    const impl = isPlain && declared(callee.value, "variable", "impl");
    return impl ? sqlTypeOf(python, { value: impl, scope: callee.scope }, depth + 1) : "";
  }
  const name = libraryName(callee);
  const { args, named } = await python.argumentsOf(value.kind === "call" ? bound : undefined);
  if (name === "ARRAY") return (await sqlTypeOf(python, args[0] ?? named.item_type, depth + 1)).replace(/.+/, "$&[]");
  const type = SQL_TYPES.get(name) ?? (/^(?!ENUM$)[A-Z]{3,}$/.test(name) ? name.toLowerCase() : "");
  if (!TAKES_SIZE.test(type)) return type;
  const size = await python.number(named.length ?? named.precision ?? args[0]);
  const scale = await python.number(named.scale ?? args[1]);
  return size === undefined ? type : `${type}(${scale === undefined ? size : `${size},${scale}`})`;
}

export interface Annotation {
  type: string;
  isOptional: boolean;
  /** What `Annotated` adds to it. */
  extras: Bound[];
  /** The outermost name: `Mapped`, `ClassVar`. */
  wrapper: string;
  /** The class of the project that it names. */
  target?: Bound;
}

/** Reads `Mapped[Optional[int]]`, `int | None`, `Annotated[…]` and aliases of them. */
export async function annotationOf(python: Evaluator, given: Bound, depth = 0): Promise<Annotation> {
  const bound = await python.follow(given);
  const { value, scope } = bound;
  const wrapper = libraryName(bound);
  const plain: Annotation = { type: PYTHON_TYPES.get(wrapper) ?? "", isOptional: false, extras: [], wrapper };
  if (value.kind === "type") return { ...plain, target: bound };
  if (value.kind === "literal") {
    const words = String(value.value).match(/\w+(?!\w*\.)/g) ?? [];
    const [only = "", other] = words.filter((word) => !/^(?:Mapped|Optional|Union|None)$/.test(word));
    const isOptional = isNone(bound) || words.some((word) => word === "Optional" || word === "None");
    return { ...plain, type: other ? "" : (PYTHON_TYPES.get(only) ?? ""), isOptional, wrapper: words[0] ?? "" };
  }
  const isUnion = value.kind === "operation" || wrapper === "Union";
  if (depth > MAX_DEPTH || !(isUnion || /^(?:Mapped|Optional|Annotated)$/.test(wrapper))) return plain;
  const parts = value.kind === "operation" ? value.operands : (value.kind === "name" && value.typeArguments) || [];
  const all = parts.map((each) => ({ value: each, scope }));
  const choices = (isUnion ? all : all.slice(0, 1)).filter((each) => !isNone(each));
  const inner = await Promise.all(choices.map((each) => annotationOf(python, each, depth + 1)));
  return {
    type: inner.length === 1 ? (inner[0]?.type ?? "") : "",
    target: inner[0]?.target,
    isOptional: wrapper === "Optional" || (isUnion && all.some(isNone)) || inner.some((each) => each.isOptional),
    extras: [...inner.flatMap(({ extras }) => extras), ...(wrapper === "Annotated" ? all.slice(1) : [])],
    wrapper,
  };
}
