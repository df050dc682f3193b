import { basesWith, oneOfWords } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(`
  stdClass Closure Generator Throwable Error Exception RuntimeException LogicException InvalidArgumentException DateTime DateTimeImmutable DateTimeInterface PDO
  Countable Stringable JsonSerializable Iterator IteratorAggregate Traversable ArrayAccess ArrayObject SplObserver SplSubject SplObjectStorage`);

export const knownBases = {
  ...basesWith(
    "Throwable Error Exception RuntimeException LogicException InvalidArgumentException",
    "constructor message code file line getMessage getCode getFile getLine getTrace getTraceAsString getPrevious __toString __wakeup",
  ),
  ...basesWith("Countable", "count"),
  ...basesWith("Stringable", "__toString"),
  ...basesWith("JsonSerializable", "jsonSerialize"),
  ...basesWith("IteratorAggregate", "getIterator"),
  ...basesWith("Iterator", "current key next rewind valid"),
  ...basesWith("ArrayAccess", "offsetExists offsetGet offsetSet offsetUnset"),
  ...basesWith("SplObserver", "update"),
  ...basesWith("SplSubject", "attach detach notify"),
};
