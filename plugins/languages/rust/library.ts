import { basesWith, oneOfWords, words } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(
  "String Vec Option Result Box Some None Ok Err Clone Copy Debug Default Drop Eq PartialEq Ord PartialOrd Hash Send Sync Sized From Into TryFrom Iterator AsRef Fn FnMut FnOnce",
);
/** What the standard library's blanket implementations give to every type. */
export const universalMembers = words("into try_into borrow borrow_mut type_id");

export const knownBases = {
  ...basesWith("Copy Eq Send Sync Sized Unpin", ""),
  ...basesWith("Clone", "clone clone_from to_owned clone_into"),
  ...basesWith("Debug", "fmt"),
  ...basesWith("Display", "fmt to_string"),
  ...basesWith("Default", "default"),
  ...basesWith("Drop", "drop"),
  ...basesWith("Hash", "hash hash_slice"),
  ...basesWith("AsRef", "as_ref"),
  ...basesWith("PartialEq", "eq ne"),
  ...basesWith("Ord", "cmp max min clamp"),
  ...basesWith("PartialOrd", "partial_cmp lt le gt ge"),
  ...basesWith("From", "from try_from"),
  ...basesWith("TryFrom", "try_from"),
  ...basesWith("FromStr", "from_str"),
  // The trait, and what thiserror's derive of that name adds.
  ...basesWith("Error", "source description cause provide fmt to_string from"),
  ...basesWith("Serialize", "serialize"),
  ...basesWith("Deserialize", "deserialize"),
};
