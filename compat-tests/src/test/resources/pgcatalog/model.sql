-- A star that PostgreSQL and Asterism both take. The tests compare what each says of it.
CREATE SCHEMA sales;
CREATE TYPE sales.mood AS ENUM ('sad', 'it''s fine');
CREATE DOMAIN units AS integer DEFAULT 1 NOT NULL CONSTRAINT positive CHECK (VALUE > 0);
CREATE SEQUENCE ticket START 5 INCREMENT 2;
CREATE TABLE shop (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, town varchar(20) NOT NULL, code char(3), opened date,
    seen timestamp(3) with time zone, tags integer[], extra jsonb, token uuid, open boolean DEFAULT true, UNIQUE (code, town));
CREATE TABLE sales."Receipt" (
    id bigint PRIMARY KEY, shop integer REFERENCES shop ON DELETE CASCADE, mood sales.mood, n units, "user" varchar(9),
    price numeric(9, 2) CONSTRAINT priced CHECK (price >= 0), share double precision, twice integer GENERATED ALWAYS AS (shop * 2) STORED);
CREATE INDEX by_shop ON sales."Receipt" (shop, id);
CREATE VIEW towns AS SELECT id, town FROM shop;
CREATE MATERIALIZED VIEW visits AS SELECT shop, count(*) AS receipts FROM sales."Receipt" GROUP BY shop;
CREATE UNIQUE INDEX one_shop ON visits (shop);
CREATE FUNCTION gross(net numeric, rate numeric DEFAULT 0.2) RETURNS numeric IMMUTABLE RETURN net * (1 + rate);
CREATE FUNCTION shops(wanted text) RETURNS TABLE (number integer) LANGUAGE sql STABLE AS 'SELECT id FROM shop WHERE town = wanted';
COMMENT ON TABLE shop IS 'Where';
COMMENT ON COLUMN shop.town IS 'It''s a town';
COMMENT ON FUNCTION gross IS 'With tax';
INSERT INTO shop (town) VALUES ('Ayr'), ('Bath');
