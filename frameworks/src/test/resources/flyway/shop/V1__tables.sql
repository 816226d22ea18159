-- A comment; with a semicolon.
CREATE TYPE size AS ENUM ('small', 'large');
CREATE DOMAIN amount AS INTEGER CHECK (VALUE > 0);
CREATE SEQUENCE ticket;
CREATE TABLE Product (id SERIAL PRIMARY KEY, name TEXT NOT NULL, size size);
CREATE TABLE sale (product_id INTEGER REFERENCES product, units amount);
INSERT INTO product (name) VALUES ('a;b'), (E'it\'s;'), ($tag$ $$; $tag$);
