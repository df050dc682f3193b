import { basesWith, oneOfWords, words } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(`
  Object String StringBuilder CharSequence Number Integer Long Short Byte Double Float Boolean Character Void Class Enum Record
  Math System Thread Runnable Iterable Comparable Cloneable AutoCloseable Throwable Error Exception RuntimeException
  IllegalArgumentException IllegalStateException UnsupportedOperationException InterruptedException Serializable Closeable
  List ArrayList LinkedList Map HashMap Set HashSet Collection Optional UUID BigDecimal LocalDate LocalDateTime Instant
  Iterator Comparator Callable`);

export const universalMembers = words("toString equals hashCode getClass clone finalize notify notifyAll wait");

/** Kotlin, like most diagrams, calls `getMessage()` the property `message`. */
const withProperties = (methods: string): string => `${methods} ${methods.replace(/\bget(?=[A-Z])/g, "")}`;

const THROWABLE =
  withProperties(`getMessage getLocalizedMessage getCause initCause getStackTrace setStackTrace fillInStackTrace
  printStackTrace addSuppressed getSuppressed stackTraceToString suppressedExceptions`);
/** Those of every release from 8 to 25. */
const THREAD =
  withProperties(`MAX_PRIORITY MIN_PRIORITY NORM_PRIORITY activeCount checkAccess countStackFrames currentThread destroy
  dumpStack enumerate getAllStackTraces getContextClassLoader getDefaultUncaughtExceptionHandler getId getName getPriority
  getStackTrace getState getThreadGroup getUncaughtExceptionHandler holdsLock interrupt interrupted isAlive isDaemon isInterrupted
  isVirtual join ofPlatform ofVirtual onSpinWait resume run setContextClassLoader setDaemon setDefaultUncaughtExceptionHandler
  setName setPriority setUncaughtExceptionHandler sleep start startVirtualThread stop suspend threadId yield`);

const JDK = {
  ...basesWith("Object Serializable Cloneable RandomAccess", ""),
  ...basesWith(
    `Throwable Error Exception RuntimeException IllegalArgumentException IllegalStateException UnsupportedOperationException
    IndexOutOfBoundsException NullPointerException ArithmeticException SecurityException AssertionError`,
    THROWABLE,
  ),
  ...basesWith("IOException UncheckedIOException FileNotFoundException", THROWABLE, "java.io"),
  ...basesWith("Thread", THREAD),
  ...basesWith("Runnable", "run"),
  ...basesWith("Callable", "call"),
  ...basesWith("Comparable", "compareTo"),
  ...basesWith("AutoCloseable Closeable", "close use"),
  ...basesWith("Iterable", "iterator forEach spliterator"),
  ...basesWith("Iterator", "hasNext next remove forEachRemaining"),
  ...basesWith(
    "Comparator",
    `compare comparing comparingDouble comparingInt comparingLong max min naturalOrder nullsFirst nullsLast reverseOrder reversed
    thenComparing thenComparingDouble thenComparingInt thenComparingLong`,
  ),
  ...basesWith("Externalizable", "readExternal writeExternal", "java.io"),
  ...basesWith("EventListener", "", "java.util"),
  ...basesWith("EventObject", "getSource source", "java.util"),
  ...basesWith("NoSuchElementException", THROWABLE, "java.util"),
  ...basesWith(
    "Observable",
    "addObserver clearChanged countObservers deleteObserver deleteObservers hasChanged notifyObservers setChanged",
    "java.util",
  ),
  ...basesWith("Observer", "update", "java.util"),
  ...basesWith("TimerTask", "cancel run scheduledExecutionTime", "java.util"),
  ...basesWith("Supplier", "get", "java.util.function"),
  ...basesWith("Consumer BiConsumer", "accept andThen", "java.util.function"),
  ...basesWith("Function UnaryOperator", "apply andThen compose identity", "java.util.function"),
  ...basesWith("BiFunction", "apply andThen", "java.util.function"),
  ...basesWith("Predicate", "test and or negate not isEqual", "java.util.function"),
};

// Each list joins those of Spring Data 2, 3 and 4. In 2, a repository that sorts has the CRUD methods too.
const DATA = "org.springframework.data";
const CRUD =
  "count delete deleteAll deleteAllById deleteById existsById findAll findAllById findById findByIdOrNull save saveAll";
const QUERIES = "count exists findAll findBy findOne";
const JPA =
  "deleteAllByIdInBatch deleteAllInBatch deleteInBatch flush getById getOne getReferenceById saveAllAndFlush saveAndFlush";

const SPRING_DATA = {
  ...basesWith("Repository", "", `${DATA}.repository`),
  ...basesWith("CrudRepository ListCrudRepository PagingAndSortingRepository", CRUD, `${DATA}.repository`),
  ...basesWith("ListPagingAndSortingRepository", "findAll", `${DATA}.repository`),
  ...basesWith(
    "ReactiveCrudRepository ReactiveSortingRepository RxJava3CrudRepository RxJava3SortingRepository",
    CRUD,
    `${DATA}.repository.reactive`,
  ),
  ...basesWith("CoroutineCrudRepository CoroutineSortingRepository", CRUD, `${DATA}.repository.kotlin`),
  ...basesWith(
    "QueryByExampleExecutor ListQueryByExampleExecutor ReactiveQueryByExampleExecutor",
    QUERIES,
    `${DATA}.repository.query`,
  ),
  ...basesWith("RevisionRepository", "findLastChangeRevision findRevision findRevisions", `${DATA}.repository.history`),
  ...basesWith(
    "QuerydslPredicateExecutor ListQuerydslPredicateExecutor ReactiveQuerydslPredicateExecutor",
    QUERIES,
    `${DATA}.querydsl`,
  ),
  ...basesWith("JpaRepository", `${CRUD} ${QUERIES} ${JPA}`, `${DATA}.jpa.repository`),
  ...basesWith("JpaSpecificationExecutor", `${QUERIES} delete update`, `${DATA}.jpa.repository`),
  ...basesWith("MongoRepository ReactiveMongoRepository", `${CRUD} ${QUERIES} insert`, `${DATA}.mongodb.repository`),
  ...basesWith("R2dbcRepository", `${CRUD} ${QUERIES}`, `${DATA}.r2dbc.repository`),
  ...basesWith("Persistable", "getId id isNew", `${DATA}.domain`),
};

export const knownBases = { ...JDK, ...SPRING_DATA };
