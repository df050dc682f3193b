import type { DiagramModel, Entity, Relation } from "../../../core/index.js";
import { hierarchyOf, type Shape, superclassOf } from "./hierarchy.js";
import {
  declaration,
  emptyScaffold,
  isMemberName,
  isReferable,
  MEMBER_LIMIT,
  RELATION_LIMIT,
  type Scaffold,
} from "./names.js";
import { areAlike, inheritedAs, lineFor, overriding, type Signature, signatureOf } from "./signatures.js";

type Members = Map<string, Signature>;

/** The diagram as a TypeScript programmer would write it. Where TypeScript would refuse what is drawn, compiling comes first. */
export function idiomaticScaffold(model: DiagramModel, emitted: ReadonlyMap<string, readonly Entity[]>): Scaffold {
  const { shapes, shapeAt, skipped } = hierarchyOf(model, emitted);
  const scaffold = { ...emptyScaffold(), skippedRelations: skipped };
  const scope = new Map(
    shapes.filter(({ name }) => isReferable(name)).map(({ name, typeParameters }) => [name, typeParameters.length]),
  );
  const failure = `new ${emitted.has("Error") ? "globalThis." : ""}Error("Not implemented")`;
  const arrows =
    model.kind === "class" || model.kind === "er"
      ? model.relations.filter(({ kind }) => kind !== "extends" && kind !== "implements")
      : [];
  const everything = new Map<Shape, Members>();
  scaffold.skippedRelations += arrows.filter(({ from }) => !shapeAt.has(from)).length;

  /** What its parents give it. A parent whose members clash with an earlier one's is dropped. */
  function inherit(shape: Shape): { inherited: Members; provided: Set<string> } {
    const [inherited, provided]: [Members, Set<string>] = [new Map(), new Set()];
    const superclass = superclassOf(shape);
    for (const parent of shape.parents.toSorted((a, b) => Number(b === superclass) - Number(a === superclass))) {
      const offered = [...(everything.get(parent)?.values() ?? [])]
        .filter(({ isStatic }) => parent === superclass || !isStatic)
        .map((each) => inheritedAs(each, parent, shape));
      const clashes = offered.some((each) => !areAlike(each, inherited.get(each.name) ?? each));
      scaffold[clashes ? "skippedRelations" : "relations"] += 1;
      if (clashes) shape.parents = shape.parents.filter((each) => each !== parent);
      for (const each of clashes ? [] : offered.filter(({ name }) => !inherited.has(name))) {
        inherited.set(each.name, { ...each, isAbstract: each.isAbstract || parent !== superclass });
        if (parent === superclass) provided.add(each.name);
      }
    }
    return { inherited, provided };
  }

  function drawnMembers(shape: Shape, inherited: Members): Members {
    const own: Members = new Map();
    for (const member of shape.entities.flatMap(({ members }) => members)) {
      const isConstructor = member.kind === "method" && member.name === shape.name;
      if (!isMemberName(member.name) || own.has(member.name) || isConstructor) continue;
      if (own.size < MEMBER_LIMIT) own.set(member.name, signatureOf(member, shape, scope));
      else scaffold.areMembersCapped = true;
    }
    for (const arrow of arrows.filter(({ from }) => shapeAt.get(from) === shape)) {
      const target = shapeAt.get(arrow.to)?.name ?? "";
      const known = [...own.values(), ...inherited.values()];
      const isSaid = known.some(({ type, parameters = [] }) =>
        [type, ...parameters.map((each) => each.type)].join(" ").split(/\W/).includes(target),
      );
      const field = fieldFor(arrow, target, (name) => own.has(name) || inherited.has(name), isSaid);
      const isFull = own.size >= MEMBER_LIMIT || scaffold.relations >= RELATION_LIMIT;
      const isLost = !scope.has(target) || shape.kind === "enum" || (field !== undefined && isFull);
      scaffold[isLost ? "skippedRelations" : "relations"] += 1;
      scaffold.areRelationsCapped ||= isLost && isFull;
      if (field && !isLost) own.set(field.name, { ...field, isAbstract: shape.kind === "interface" });
    }
    return own;
  }

  for (const shape of shapes) {
    const { inherited, provided } = inherit(shape);
    const written: Members = new Map();
    for (const own of drawnMembers(shape, inherited).values()) {
      const base = inherited.get(own.name);
      // A superclass's fields and private methods cannot be declared again.
      const isSettled =
        base && provided.has(own.name) && !base.isAbstract && (!base.parameters || base.visibility === "private");
      if (!isSettled) written.set(own.name, base ? overriding(base, own) : own);
    }
    for (const owed of inherited.values()) {
      const isOwed =
        owed.isAbstract && shape.kind !== "interface" && !(shape.kind === "abstract" && provided.has(owed.name));
      if (isOwed && !written.has(owed.name))
        written.set(owed.name, { ...owed, isAbstract: shape.kind === "abstract" && !owed.isOptional });
    }
    everything.set(shape, new Map([...inherited, ...written]));
    const lines = [...written.values()].filter(({ parameters }) => shape.kind !== "enum" || !parameters);
    for (const { parameters, type } of lines)
      if (!parameters && shape.kind !== "enum") scaffold[type === "unknown" ? "unresolvedFields" : "typedFields"] += 1;
    scaffold.members += lines.length;
    scaffold.declarations.push(
      declaration(
        headOf(shape),
        lines.map((each) => (shape.kind === "enum" ? `${each.name},` : lineFor(each, shape, failure))),
      ),
    );
  }
  return scaffold;
}

/** The field that an arrow stands for. Nothing if a member already ties the two, and the arrow names no other role. */
function fieldFor(
  { kind, label = "", toMultiplicity = "" }: Relation,
  target: string,
  isTaken: (name: string) => boolean,
  isSaid: boolean,
): Signature | undefined {
  const isMany = /[*n2-9]/.test(toMultiplicity);
  const role = label.replace(/^[-+#~]/, "");
  const isVerb = /^(?:has|uses|contains|owns|holds|creates|calls|manages)$/i.test(role);
  const hasRole = isMemberName(role) && !isVerb && kind !== "dependency" && !isTaken(role);
  if (isSaid && !hasRole) return undefined;
  let name = hasRole
    ? role
    : target.replace(/^./, (first) => first.toLowerCase()) + (isMany && !target.endsWith("s") ? "s" : "");
  while (isTaken(name) || ["constructor", "prototype"].includes(name)) name += "Ref";
  return {
    name,
    type: isMany ? `${target}[]` : target,
    isOptional: kind === "dependency" || toMultiplicity === "0..1",
  };
}

function headOf(shape: Shape): string {
  const { name, kind, typeParameters, parents } = shape;
  const withArguments = (parent: Shape): string => {
    const given = parent.typeParameters.map((each) => (typeParameters.includes(each) ? each : "any"));
    return given.some((each) => each !== "any") ? `${parent.name}<${given.join(", ")}>` : parent.name;
  };
  const clause = (word: string, bases: readonly Shape[]): string =>
    bases.length > 0 ? ` ${word} ${bases.map(withArguments).join(", ")}` : "";
  const extended = parents.filter((parent) => kind === "interface" || parent === superclassOf(shape));
  // With defaults, a type may be named without its arguments, as diagrams do.
  const generics = typeParameters.length > 0 ? `<${typeParameters.map((each) => `${each} = any`).join(", ")}>` : "";
  const word = kind === "abstract" ? "abstract class" : kind;
  return `export ${word} ${name}${generics}${clause("extends", extended)}${clause(
    "implements",
    parents.filter((parent) => !extended.includes(parent)),
  )}`;
}
