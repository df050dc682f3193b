import { basesWith, namedWith, oneOfWords } from "../tree-sitter/index.js";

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

const ELOQUENT = "Illuminate.Database.Eloquent";

export const generatingBases = {
  // A model hands what it lacks to its query builder.
  [`${ELOQUENT}.Model`]: namedWith(`
    add after aggregate all append apply as attributes automatically average avg before belongs boot booted booting broadcast cache call can cast
    casts chunk clean clear clone construct count create created creating cross cursor dd decrement default delete deleted deleting destroy
    deviate discard distinct doesnt dump dynamic each eager encrypt enforce ensure escape except exists explain fill fillable filter find finish
    fire first flatten flush for force fresh from get group guard guess handle has having hydrate implode in increment initialize insert invalid
    is isset join joining json latest lazy left limit load lock make max merge min morph morphed mutate new normalize numeric observe offset
    oldest on once only or order ordered original paginate paginator parse perform pipe pluck prepare prepend prevent prevents push qualify query
    raw refresh register reguard relation relations remove removed reorder replicate replicating resolve restore restored restoring retrieved right
    run save saved saving scopes select serialize set shared should simple skip sleep soft sole strip sum sync take tap through to totally touch touches
    transform trashed truncate unguard unguarded union unless unset update updated updating upsert use uses value wakeup was when where with without`),
  [`${ELOQUENT}.SoftDeletes`]: namedWith(
    "boot force get initialize is perform restore restored restoring run soft trashed",
    "trashed restore",
  ),
  [`${ELOQUENT}.Factories.HasFactory`]: namedWith("", "factory attribute"),
};
