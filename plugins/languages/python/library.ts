import { wordsOf } from "../../../core/index.js";
import { basesWith, oneOfWords, words } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(`
  object type str int float bool bytes list dict set frozenset tuple BaseException Exception ValueError TypeError KeyError RuntimeError OSError
  LookupError AttributeError NotImplementedError Warning ABC Enum Protocol Generic`);
export const universalMembers = words(`
  __init__ __new__ __repr__ __str__ __eq__ __ne__ __hash__ __lt__ __le__ __gt__ __ge__ __dict__ __doc__ __class__ __module__ __dir__
  __format__ __getattribute__ __setattr__ __delattr__ __getstate__ __reduce__ __reduce_ex__ __sizeof__ __init_subclass__
  __subclasshook__ __annotations__`);

const ENUM = "name value __members__ _missing_ _generate_next_value_ _ignore_ _order_";
const STR = `capitalize casefold center count encode endswith expandtabs find format format_map index isalnum isalpha isascii isdecimal
  isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip maketrans partition removeprefix
  removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title translate upper zfill`;
const INT =
  "as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer numerator real to_bytes";
/** Those of Pydantic 1 and 2. */
const MODEL = `model_config model_fields model_computed_fields model_extra model_fields_set model_construct model_copy model_dump
  model_dump_json model_json_schema model_parametrized_name model_post_init model_rebuild model_validate model_validate_json
  model_validate_strings Config dict json parse_obj parse_raw parse_file from_orm construct copy schema schema_json validate
  update_forward_refs __fields__ __fields_set__ __iter__ __deepcopy__ __replace__ __signature__`;

export const knownBases = {
  ...basesWith("object Generic Protocol", ""),
  ...basesWith("ABC", "register"),
  ...basesWith("Enum Flag", ENUM),
  ...basesWith("IntEnum IntFlag int", `${ENUM} ${INT}`),
  ...basesWith("StrEnum str", `${ENUM} ${STR}`),
  ...basesWith("TypedDict", "clear copy fromkeys get items keys pop popitem setdefault update values"),
  ...basesWith("NamedTuple", "count index _make _asdict _replace _fields _field_defaults"),
  ...basesWith(
    `BaseException Exception ArithmeticError AssertionError IndexError KeyError LookupError NotImplementedError RuntimeError TypeError
    ValueError Warning DeprecationWarning RuntimeWarning UserWarning`,
    "args with_traceback add_note __cause__ __context__ __traceback__ __notes__",
  ),
  ...basesWith("BaseModel", MODEL, "pydantic"),
};

/** A model's own methods, then its manager's, which diagrams send to the model. Most have a twin for `await`, such as `asave`. */
const isDjangos = oneOfWords(`
  check clean clean_fields date_error_message delete from_db full_clean get_constraints get_deferred_fields prepare_database_save
  refresh_from_db save save_base serializable_value unique_error_message validate_constraints validate_unique objects pk DoesNotExist
  MultipleObjectsReturned aggregate alias all annotate bulk_create bulk_update contains count create dates datetimes defer difference
  distinct earliest exclude exists explain extra filter first get get_or_create get_queryset in_bulk intersection iterator last latest
  none only order_by prefetch_related raw reverse select_for_update select_related union update update_or_create using values
  values_list add remove clear set`);
const MADE_FOR_FIELDS = /^get_\w+_display$|^get_(?:next|previous)_|^[gs]et_\w+_order$|_set$/;

export const generatingBases = {
  "django.db.models.Model": (method: string): boolean => {
    const name = wordsOf(method).join("_");
    return (
      method.startsWith("_") || [method, name, name.replace(/^a/, "")].some(isDjangos) || MADE_FOR_FIELDS.test(name)
    );
  },
};
