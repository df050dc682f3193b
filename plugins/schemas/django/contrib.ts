import type { Location } from "../../../core/index.js";
import { type Field, sqlTypeOf } from "./fields.js";

export const USER_SETTING = "AUTH_USER_MODEL";

const BASE_USER = "password:Char last_login:DateTime?";
const PERMISSIONS = "is_superuser:Boolean groups:ManyToMany:auth.Group user_permissions:ManyToMany:auth.Permission";
const USER = `${BASE_USER} ${PERMISSIONS} username:Char first_name:Char last_name:Char email:Email is_staff:Boolean
  is_active:Boolean date_joined:DateTime`;

/** The fields of Django's abstract models, as `name:Kind:target`. `?` marks a nullable one, and `*` a key. */
export const ABSTRACT_MODELS = new Map([
  ["Model", ""],
  ["AbstractBaseUser", BASE_USER],
  ["PermissionsMixin", PERMISSIONS],
  ["AbstractUser", USER],
]);

/** The models of Django's own apps. */
export const CONTRIB_MODELS = new Map([
  ["auth.User", { table: "auth_user", fields: USER }],
  ["auth.Group", { table: "auth_group", fields: "name:Char permissions:ManyToMany:auth.Permission" }],
  [
    "auth.Permission",
    { table: "auth_permission", fields: "name:Char content_type:ForeignKey:contenttypes.ContentType codename:Char" },
  ],
  ["contenttypes.ContentType", { table: "django_content_type", fields: "app_label:Char model:Char" }],
  [
    "admin.LogEntry",
    {
      table: "django_admin_log",
      fields: `action_time:DateTime user:ForeignKey:${USER_SETTING} content_type:ForeignKey:contenttypes.ContentType?
        object_id:Text? object_repr:Char action_flag:PositiveSmallInteger change_message:Text`,
    },
  ],
  ["sessions.Session", { table: "django_session", fields: "session_key:Char* session_data:Text expire_date:DateTime" }],
  ["sites.Site", { table: "django_site", fields: "domain:Char name:Char" }],
]);

export function fieldsIn(list: string, location: Location): Field[] {
  return (list.match(/\S+/g) ?? []).map((each) => {
    const [name = "", short = "", to] = each.replace(/[?*]$/, "").split(":");
    const kind = short === "ForeignKey" ? short : `${short}Field`;
    return {
      name,
      location,
      kind,
      type: sqlTypeOf(kind),
      to,
      isNullable: each.endsWith("?"),
      isPrimary: each.endsWith("*"),
    };
  });
}
