import type { Located, SourceValue, TypeValue } from "../../../core/index.js";
import { declared, flagOf, lastName, lineageOf, qualified } from "../shared/index.js";
import { makesColumns } from "./attributes.js";
import { type Bound, type Evaluator, libraryName, ownerOf } from "./evaluator.js";

/** A class that SQLAlchemy may map, with its ancestors. */
export interface Family {
  /** In the order in which Python looks for an attribute. */
  types: Located<TypeValue>[];
  /** `library` is a base that we do not know, under which the class looks like a model. */
  style: "declarative" | "flask" | "sqlmodel" | "library";
  /** What holds its metadata. Tables of one name under two roots are rivals. */
  root?: SourceValue;
  /** It has no table: it is abstract, or is the declarative base itself. */
  isBase?: boolean;
  /** A library's class among its ancestors may bring columns. */
  isOpen?: boolean;
}

const MAKES_BASE = /^(?:declarative_base|generate_base|automap_base)$/;
const IS_BASE = /^DeclarativeBase(?:NoMeta)?$/;
/** These bring no columns. */
const PLAIN = /^(?:object$|(?:abc|typing|typing_extensions|flask_login|sqlalchemy|sqlalchemy_serializer)\.)/;

/** The `db` of `db.Model`, or the `Base` of `Base.metadata`. */
export async function holderOf(python: Evaluator, { value, scope }: Bound): Promise<Bound | undefined> {
  const owner = ownerOf(value);
  return owner && python.follow({ value: owner, scope });
}

export async function familyOf(python: Evaluator, type: Located<TypeValue>): Promise<Family | undefined> {
  const { types, outside } = await lineageOf(python.project, type);
  const found: Partial<Family> = {};
  // It grows, as `declarative_base(cls=…)` and `SQLAlchemy(model_class=…)` name further ancestors.
  for (const { value, file } of outside) {
    const base = await python.follow({ value, scope: { file } });
    const name = libraryName(base);
    const holder = name === "Model" ? await holderOf(python, base) : undefined;
    const maker = holder && (await isFlasks(python, holder)) ? holder : MAKES_BASE.test(name) ? base : undefined;
    if (maker && !found.root) {
      const { named } = await python.argumentsOf(maker);
      const given = named.cls ?? named.model_class;
      const mixin = given && (await python.follow(given));
      const more = mixin?.value.kind === "type" && { value: mixin.value, file: mixin.scope.file };
      const line = more ? await lineageOf(python.project, more) : { types: [], outside: [] };
      types.push(...line.types);
      outside.push(...line.outside);
      const isNaming = maker === holder && !(await python.flag(named.disable_autonaming));
      Object.assign(found, { style: isNaming ? "flask" : "declarative", root: maker.value });
      found.isOpen ||= name === "automap_base" || (given && !more);
    } else if (name === "SQLModel") found.style = "sqlmodel";
    else if (IS_BASE.test(name)) {
      found.style ??= "declarative";
      found.root ??= types.find((each) => each.value.bases.some((own) => IS_BASE.test(lastName(own))))?.value;
    } else {
      const whole = base.value.kind === "name" ? qualified(base.value.name, base.scope.file) : "";
      found.isOpen ||= name === "DeferredReflection" || !(PLAIN.test(whole) || whole === "pydantic.BaseModel");
    }
  }
  const isMarked = ({ annotations }: TypeValue, pattern: RegExp): boolean =>
    annotations.some((each) => pattern.test(lastName(each)));
  const root = found.root ?? types.find(({ value }) => isMarked(value, /^as_declarative(?:_base)?$/))?.value;
  const isDeclarative = root !== undefined || isMarked(type.value, /^mapped(?:_as_dataclass)?$/);
  const style = found.style ?? (isDeclarative ? "declarative" : found.isOpen && looksMapped(types) && "library");
  if (!style) return undefined;
  const isAbstract = flagOf(declared(type.value, "variable", "__abstract__")?.value);
  const isBase = style === "sqlmodel" ? !flagOf(type.value.named?.table) : isAbstract || root === type.value;
  return { types, style, root, isBase, isOpen: found.isOpen };
}

async function isFlasks(python: Evaluator, holder: Bound): Promise<boolean> {
  if (holder.value.kind !== "call") return false;
  const callee = await python.calleeOf(holder.value, holder.scope);
  const classes = callee.value.kind === "type" ? callee.value.bases.map(lastName) : [libraryName(callee)];
  return classes.some((name) => name.endsWith("SQLAlchemy"));
}

function looksMapped(types: readonly Located<TypeValue>[]): boolean {
  const isNamed = types.some(({ value }) => declared(value, "variable", "__tablename__"));
  const isFlaskLike = types.some(({ value }) =>
    value.bases.some((base) => base.kind === "name" && base.name === "db.Model"),
  );
  return (isNamed || isFlaskLike) && types.some(({ value }) => makesColumns(value.body));
}
