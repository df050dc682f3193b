import { basesWith, namedWith, oneOfWords, words } from "../tree-sitter/index.js";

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

export const generatingBases = {
  // Besides its own methods: those that it makes for columns and associations, and those of the usual pagers and finders.
  "ActiveRecord.Base": namedWith(
    `abstract accepts accessed after alias all and annotate any around as assign async attr attribute attributes average base becomes
    before belongs blank broadcast build cache calculate changed changes ciphertext class clear collection column columns composed configurations
    connected connecting connection connects content count create created current decrement decrypt deep default define delegated delete
    descendants descends destroy destroyed distinct eager encode encrypt encrypted encrypts enum errors establish except excluding exists extending extract fifth filter find
    first forty fourth from generate generates group has having human id ids ignored in includes increment inheritance init insert instantiate
    invalid invert joins last lease left limit load lock locking logger lookup many mark marked maximum merge minimum model no none normalize normalizes not
    offset one only optimizer or order page paginate per persisted pick pluck polymorphic preload presence present pretty previous previously
    primary query quoted ransack read readonly references reflect reflections regroup release reload remove reorder reselect reset restore retrieve rewhere sanitize save saved scope
    second select sequence serializable serialize signed slice sole sti store stored strict subclasses sum suppress table take third to toggle
    touch transaction try type uncached unscope unscoped update updated upsert valid validate validates validators values where while will with without write new`,
    "changed change was ids attributes cast database save",
  ),
};
