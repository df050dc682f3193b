// The ways in which a Ruby class gets members and bases that no `def` in its body shows.
import type { Heritage, MemberFacts, TypeFacts } from "../../../core/index.js";
import { extensionOf, oneOfWords, plainName, type SyntaxNode } from "../tree-sitter/index.js";

/** Class macros that declare a member for each name that they are given. */
export const isDeclaring = oneOfWords(`
  attr attr_reader attr_writer attr_accessor cattr_reader cattr_writer cattr_accessor mattr_reader mattr_writer mattr_accessor attribute
  class_attribute delegate def_delegator def_delegators define_method define_singleton_method alias_method belongs_to has_one has_many
  has_and_belongs_to_many scope field property option param`);
export const isMixing = oneOfWords("include extend prepend");
/** Calls in a class body that declare nothing. Any other is a macro that may declare anything. */
const isInert = oneOfWords(`
  private protected public private_constant public_constant private_class_method public_class_method module_function require
  require_relative autoload undef_method remove_method freeze raise puts warn sig validate validates primary_abstract_class default_scope
  before_validation after_validation before_save after_save before_create after_create before_update after_update before_destroy
  after_destroy after_commit after_create_commit after_update_commit after_initialize`);
const isDefining = oneOfWords(`
  define_method define_singleton_method class_eval module_eval class_exec module_exec instance_variable_set const_set attr_reader
  attr_writer attr_accessor alias_method include extend prepend`);

const NESTED = ["class", "module"];
const CONSTANTS = ["constant", "scope_resolution"];

export function namesGivenTo(call: SyntaxNode | undefined): MemberFacts[] {
  const names = call?.get("arguments")?.childrenOfType("simple_symbol", "string") ?? [];
  // `delegate :total, to: :cart, prefix: true` declares `cart_total`.
  const [, given] = /^delegate\b.*\bprefix: *:?["']?(\w+)/s.exec(call?.text ?? "") ?? [];
  const word = given === "true" ? /\bto: *:@?(\w+)/.exec(call?.text ?? "")?.[1] : given;
  const prefix = word && word !== "false" ? `${word}_` : "";
  return names.map(({ text, line }) => ({ name: prefix + text.replace(/^:|["']/g, ""), kind: "field", line }));
}

export function mixedInBy(call: SyntaxNode): Heritage[] {
  return (call.get("arguments")?.children ?? [])
    .filter(({ type }) => type !== "self")
    .map(({ type, text, line }) => ({
      name: CONSTANTS.includes(type) ? plainName(text) : "?",
      kind: "includes",
      line,
    }));
}

/** Whether a class body runs code that may define members whose names it does not spell. */
export function mayDefineAnything(body: SyntaxNode | undefined): boolean {
  return (body?.descendants(["call"], NESTED) ?? []).some((call) => {
    const word = wordOf(call);
    const isInMethod = /method$/.test(call.closest("method", "singleton_method", ...NESTED)?.type ?? "");
    if (isInMethod || call.get("receiver")) return isDefining(word);
    if (!isDeclaring(word))
      return (
        call.parent?.type === "body_statement" &&
        !call.closest("assignment", "argument_list") &&
        !isMixing(word) &&
        !isInert(word)
      );
    const given = call.get("arguments")?.children.filter(({ type }) => !/pair|lambda|block_argument/.test(type)) ?? [];
    const named = namesGivenTo(call);
    return named.length === 0 || named.length < given.length || named.some(({ name }) => name.includes("#{"));
  });
}

/** `send(:include, Audited)` is `include`. */
function wordOf(call: SyntaxNode): string {
  const word = call.get("method")?.text ?? "";
  return /^(?:send|__send__)$/.test(word) ? (call.get("arguments")?.children[0]?.text.slice(1) ?? "") : word;
}

/** `Cart.include(Audited)`, `Cart.class_eval {…}` and `def Cart.empty` change a class from outside. */
export function changedBy(node: SyntaxNode): TypeFacts | undefined {
  const owner = node.get("receiver") ?? node.get("object") ?? node.get("value");
  if (!owner || !CONSTANTS.includes(owner.type)) return undefined;
  const name = owner.text.replace(/.*:/s, "");
  if (node.type === "singleton_method")
    return extensionOf(name, owner.line, { supplied: [node.get("name")?.text ?? name] });
  if (isMixing(node.get("method")?.text ?? "")) return extensionOf(name, owner.line, { heritage: mixedInBy(node) });
  return node.type === "singleton_class" || isDefining(wordOf(node))
    ? extensionOf(name, owner.line, { isOpen: true })
    : undefined;
}
