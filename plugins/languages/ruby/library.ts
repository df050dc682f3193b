import { basesWith, oneOfWords, words } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(
  "Object BasicObject Module Class Kernel Comparable Enumerable String Symbol Integer Float Array Hash Set Range Proc Time Struct Exception StandardError RuntimeError ArgumentError",
);
export const universalMembers = words(`
  new initialize to_s inspect hash eql? equal? dup clone freeze frozen? nil? is_a? kind_of? instance_of? respond_to? object_id send
  public_send tap then itself`);

export const knownBases = {
  ...basesWith("Object Forwardable", ""),
  ...basesWith("Comparable", "between? clamp"),
  ...basesWith("Singleton", "instance"),
  ...basesWith(
    "Exception StandardError RuntimeError ArgumentError",
    "message full_message detailed_message backtrace backtrace_locations set_backtrace cause exception",
  ),
};
