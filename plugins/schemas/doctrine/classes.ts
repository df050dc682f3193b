import type {
  CallValue,
  Located,
  ReadFile,
  SchemaProject,
  SourceValue,
  TypeValue,
  VariableValue,
} from "../../../core/index.js";
import { argument, declared, lastName, ofKind, qualified, resolveText, withTraits, within } from "../shared/index.js";

export type Class = Located<TypeValue>;

/** A mapping attribute or annotation, with where its names are looked up. */
export interface Mark extends Located<CallValue> {
  /** The class that `self` means. */
  owner: Class;
}

export interface Property extends Located<VariableValue> {
  name: string;
  owner: Class;
}

const isDoctrines = ({ name }: CallValue, file: ReadFile): boolean =>
  qualified(name, file).startsWith("Doctrine.ORM.Mapping.");

/** Doctrine's marks of these kinds on a class or a property, and those nested in them. */
export function marksOn(holder: Class | Property, ...kinds: string[]): Mark[] {
  const { value, file } = holder;
  return marksIn(value.annotations, { file, owner: "owner" in holder ? holder.owner : holder }, ...kinds);
}

export function marksIn(
  values: readonly (SourceValue | undefined)[],
  { file, owner }: Omit<Mark, "value">,
  ...kinds: string[]
): Mark[] {
  const kindOf = ({ name }: CallValue): string => qualified(name, file).replace(/.*\./, "");
  const calls = ofKind(within(values.filter((each) => each !== undefined)), "call");
  return calls
    .filter((call) => isDoctrines(call, file) && kinds.includes(kindOf(call)))
    .map((value) => ({ value, file, owner }));
}

export const isEntity = (type: Class): boolean => marksOn(type, "Entity").length > 0;

/** Reads classes as Doctrine's metadata drivers do. */
export class Classes {
  constructor(private readonly project: SchemaProject) {}

  /** A string that a mark is given: `null` if it is left out, and nothing if it is computed. */
  async text(mark: Mark | undefined, name: string, place = -1): Promise<string | null | undefined> {
    const given = argument(mark?.value, place, name);
    if (!mark || !given || (given.kind === "literal" && given.value === null)) return null;
    const isOwn = given.kind === "name" && /^(?:self|static)\./.test(given.name);
    const { types } = isOwn ? await withTraits(this.project, mark.owner, { hasBases: true }) : { types: [] };
    const holder = types.find(({ value }) => declared(value, "variable", lastName(given)));
    const value = declared(holder?.value, "variable", lastName(given)) ?? given;
    // Backticks ask for the name to be quoted.
    return (await resolveText(this.project, value, holder?.file ?? mark.file))?.replace(/[`"]/g, "");
  }

  /** The class that a mark names, or else the one that its property is declared to hold. */
  async target(mark: Mark, name: string, { value }: Property): Promise<Class | undefined> {
    const given = argument(mark.value, lastName(mark.value) === "OneToOne" ? -1 : 0, name);
    const written =
      given?.kind === "literal"
        ? String(given.value)
            .replace(/^\\|^\w+:/, "")
            .replace(/\\+/g, ".")
        : (given ?? typeOf(value));
    const wanted = typeof written === "string" ? written : written?.kind === "name" ? written.name : "";
    return /^(?:self|static)$/.test(wanted) ? mark.owner : this.#named(wanted, mark.file);
  }

  async #named(name: string, from: ReadFile): Promise<Class | undefined> {
    const { value, file = from } = (await this.project.lookUp(name, from)) ?? {};
    return value?.kind === "type" ? { value, file } : undefined;
  }

  /** A class and its ancestors, nearest first. `isOpen` if the last has a base that is not the project's. */
  async lineOf(type: Class): Promise<{ line: Class[]; isOpen: boolean }> {
    const line = [type];
    for (const { value, file } of line) {
      const [base] = ofKind(value.bases, "name");
      const parent = base && (await this.#named(base.name, file));
      if (!parent || line.some((each) => each.value === parent.value)) return { line, isOpen: base !== undefined };
      line.push(parent);
    }
    return { line, isOpen: false };
  }

  /** What a class adds to its parent entity: its own properties, and those of its traits and mapped superclasses. */
  async propertiesOf(type: Class): Promise<{ properties: Property[]; isOpen: boolean }> {
    const { line, isOpen: hasStranger } = await this.lineOf(type);
    const end = line.findIndex((each, place) => place > 0 && isEntity(each));
    const properties = new Map<string, Property>();
    let isOpen = hasStranger && end < 0;
    for (const owner of (end < 0 ? line : line.slice(0, end)).reverse()) {
      const { types, outside } = await withTraits(this.project, owner);
      isOpen ||= outside.length > 0;
      const isMapped = owner === type || marksOn(owner, "MappedSuperclass").length > 0;
      for (const { value: holder, file } of [...types.slice(1), owner]) {
        const promoted = declared(holder, "function", "__construct")?.parameters.filter(
          ({ modifiers }) => modifiers.length > 0,
        );
        for (const value of [...ofKind(holder.body, "variable"), ...(promoted ?? [])]) {
          const name = value.name.replace("$", "");
          const isHidden = !isMapped && value.modifiers.includes("private");
          if (value.annotations.length > 0 && !isHidden)
            properties.set(name, { name, value, file, owner: isMapped && holder === owner.value ? owner : type });
        }
      }
    }
    return { properties: [...properties.values()], isOpen };
  }
}

/** A property's declared type, without `null`. */
export function typeOf({ type }: VariableValue): SourceValue | undefined {
  const [only, other] =
    type?.kind === "operation" ? ofKind(type.operands, "name").filter(({ name }) => name !== "null") : [type];
  return other ? undefined : only;
}
