import type { Location } from "../../../core/index.js";
import { type Field, sqlTypeOf } from "./fields.js";

const BASE_USER = "password:Char last_login:DateTime?";
const PERMISSIONS = "is_superuser:Boolean groups:ManyToMany:auth.Group user_permissions:ManyToMany:auth.Permission";
const USER = `${BASE_USER} ${PERMISSIONS} username:Char first_name:Char last_name:Char email:Email is_staff:Boolean
  is_active:Boolean date_joined:DateTime`;

/** The fields of Django's abstract models, as `name:Kind:target`. `?` marks a nullable one. */
export const ABSTRACT_MODELS = new Map([
  ["Model", ""],
  ["AbstractBaseUser", BASE_USER],
  ["PermissionsMixin", PERMISSIONS],
  ["AbstractUser", USER],
]);

/** The models of Django's own apps that a project's models may refer to. */
export const CONTRIB_MODELS = new Map([
  ["auth.User", { table: "auth_user", fields: USER }],
  ["auth.Group", { table: "auth_group", fields: "name:Char permissions:ManyToMany:auth.Permission" }],
  [
    "auth.Permission",
    { table: "auth_permission", fields: "name:Char content_type:ForeignKey:contenttypes.ContentType codename:Char" },
  ],
  ["contenttypes.ContentType", { table: "django_content_type", fields: "app_label:Char model:Char" }],
  ["sites.Site", { table: "django_site", fields: "domain:Char name:Char" }],
]);

export function fieldsIn(list: string, location: Location): Field[] {
  return (list.match(/\S+/g) ?? []).map((each) => {
    const [name = "", short = "", to] = each.replace("?", "").split(":");
    const kind = short === "ForeignKey" ? short : `${short}Field`;
    return { name, location, kind, type: sqlTypeOf(kind), to, isNullable: each.endsWith("?") };
  });
}
