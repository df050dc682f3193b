import { providerPlugin } from "../shared/plugin.js";

/** With SQLModel and Flask-SQLAlchemy, which build on it. */
export const sqlalchemy = providerPlugin({
  name: "sqlalchemy",
  extensions: [".py"],
  markers: ["sqlalchemy", "flask_sqlalchemy", "sqlmodel", "__tablename__"],
  module: new URL("./provider.js", import.meta.url),
});

export const alembic = providerPlugin({
  name: "alembic",
  extensions: [".py"],
  markers: ["down_revision"],
  module: new URL("./alembic/provider.js", import.meta.url),
});
