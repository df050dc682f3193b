import {
  type Codebase,
  type CodeType,
  fold,
  type Match,
  nameOf,
  type Relation,
  type Repair,
  type Rule,
  type RuleContext,
} from "../../../core/index.js";

/** Nothing means that the code cannot tell. */
type Verdict = boolean | undefined;

export const wrongInheritance: Rule = {
  name: "wrong-inheritance",
  severity: "error",
  description: "A drawn child must extend or implement its parent, directly or through ancestors.",
  kinds: ["class"],
  async *check(context) {
    const { diagram, matches, code, verify } = context;
    for (const relation of diagram.relations.filter(({ kind }) => kind === "extends" || kind === "implements")) {
      const [child, parent] = [matches.get(relation.from), matches.get(relation.to)];
      if (!child || !parent) continue;
      const verdict = await derives(code, child, parent, relation);
      if (verdict) verify(relation);
      const isReversed = !verdict && (await derives(code, parent, child)) === true;
      const known = child.status === "declared" ? child : parent;
      if ((verdict !== false && !isReversed) || known.status !== "declared") continue;
      const [childName, parentName] = [nameOf(child.entity), nameOf(parent.entity)];
      const [type] = isReversed && parent.status === "declared" ? parent.types : known.types;
      const bases = type.parts.flatMap(({ facts }) => facts.heritage ?? []).map(({ name }) => name);
      const truth = isReversed
        ? `It is the other way round: ${parentName} derives from ${childName}.`
        : bases.length > 0
          ? `It derives from ${bases.join(", ")}.`
          : "It has no base.";
      yield {
        subject: `${childName} -> ${parentName}`,
        message: `${childName} does not ${relation.kind === "extends" ? "extend" : "implement"} ${parentName}. ${truth}`,
        at: relation.range,
        claim: relation,
        code: type.location,
        atMost: known.atMost,
        repair: known.atMost ? undefined : isReversed ? { action: "reverse" } : await repairOf(context, relation, type),
      };
    }
  },
};

/** Without `drawn`, only what the code declares counts, and not that one type happens to have the other's members. */
async function derives(code: Codebase, child: Match, parent: Match, drawn?: Relation): Promise<Verdict> {
  if (child.status !== "declared" || (parent.status !== "declared" && parent.status !== "external")) return undefined;
  const verdicts: Verdict[] = [];
  for (const type of child.types) {
    const { ancestors, outside } = await code.ancestryOf(type);
    const names =
      parent.status === "declared" ? parent.types.map(({ name }) => name) : [nameOf(parent.entity), parent.entity.id];
    if ([...ancestors, ...outside].some(({ name }) => names.some((each) => fold(each) === fold(name)))) return true;
    if (!drawn) continue;
    const isReadable = [type, ...ancestors].every(
      ({ facts, parts }) =>
        facts.kind !== "alias" &&
        !(facts.kind === "module" && !facts.heritage) &&
        parts.every(({ file }) => !file.facts.hasErrors),
    );
    if (parent.status !== "declared") {
      // What a library's type derives from is not known, nor which of its interfaces are met without saying so.
      verdicts.push(
        /^(?:object|any|enum|record|valuetype)$/i.test(names[0] ?? "") ||
          (isReadable &&
          outside.length === 0 &&
          drawn.kind === "extends" &&
          parent.entity.kind !== "interface" &&
          !type.facts.isStructural
            ? false
            : undefined),
      );
      continue;
    }
    // A library's type cannot derive from one of ours, but one that we could not trace may.
    const isTraced = isReadable && outside.every(({ kind }) => kind === "external");
    for (const each of parent.types)
      verdicts.push(
        (await fitsWithoutSaying(code, type, each)) ?? (isTraced && !each.facts.isOpen ? false : undefined),
      );
  }
  return verdicts.includes(true) || (verdicts.length === 0 || verdicts.includes(undefined) ? undefined : false);
}

async function fitsWithoutSaying(code: Codebase, child: CodeType, parent: CodeType): Promise<true | undefined> {
  const { kind, isStructural, mentions } = parent.facts;
  // The arms of a union, and the variants of an enum, are drawn as its children.
  if ((kind === "alias" || kind === "enum") && mentions?.includes(child.name)) return true;
  if (!isStructural) return undefined;
  const [offered, asked] = await Promise.all([code.membersOf(child), code.membersOf(parent)]);
  const isMet = [...asked.declared].every(
    ([key, [member]]) =>
      member?.isOptional || member?.kind === "constructor" || offered.declared.has(key) || offered.supplied.has(key),
  );
  return isMet || !offered.isComplete || undefined;
}

/** If the child's real base is in the diagram and has no arrow yet, the arrow belongs there. */
async function repairOf(
  { code, diagram, resolved }: RuleContext,
  { from, kind }: Relation,
  child: CodeType,
): Promise<Repair> {
  const bases = (await code.basesOf(child)).flatMap(({ resolution, heritage }) =>
    resolution.kind === "declared" && heritage.kind === kind ? resolution.types : [],
  );
  const [base, other] = resolved.filter(
    ({ types, entity }) =>
      types.some((type) => bases.includes(type)) &&
      !diagram.relations.some((each) => each.from === from && each.to === entity.qualified),
  );
  return base && !other ? { action: "redirect", to: base.entity.qualified } : { action: "remove" };
}
