CREATE TABLE products (
  sku varchar(32) PRIMARY KEY,
  name text NOT NULL,
  price_cents integer NOT NULL
);

CREATE TABLE orders (
  id serial PRIMARY KEY,
  state text NOT NULL
);

CREATE TABLE order_lines (
  order_id integer NOT NULL REFERENCES orders (id),
  sku varchar(32) NOT NULL REFERENCES products (sku),
  quantity integer NOT NULL,
  PRIMARY KEY (order_id, sku)
);
