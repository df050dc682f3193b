import { basesWith, oneOfWords } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(
  "any bool byte comparable error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr",
);

export const knownBases = {
  ...basesWith("any comparable", ""),
  ...basesWith("error", "Error"),
  ...basesWith("Stringer", "String", "fmt"),
  ...basesWith("Context", "Deadline Done Err Value", "context"),
  ...basesWith("Handler", "ServeHTTP", "net/http"),
  ...basesWith("Reader", "Read", "io"),
  ...basesWith("Writer", "Write", "io"),
  ...basesWith("Closer", "Close", "io"),
  ...basesWith("Mutex", "Lock Unlock TryLock", "sync"),
  ...basesWith("RWMutex", "Lock Unlock TryLock RLock RUnlock TryRLock RLocker", "sync"),
};
