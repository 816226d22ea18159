CREATE TYPE mood AS ENUM ('low', 'high');
CREATE DOMAIN positive AS INTEGER NOT NULL DEFAULT 1 CHECK (VALUE > 0);
CREATE SEQUENCE ticket START 100 INCREMENT 5;
CREATE FUNCTION doubled(n INTEGER) RETURNS INTEGER LANGUAGE sql IMMUTABLE RETURN 2 * n;
CREATE TABLE new_type (id INTEGER PRIMARY KEY DEFAULT nextval('ticket'), exact NUMERIC UNIQUE, span INTERVAL, raw JSON, doc JSONB,
  feeling mood, pieces positive, numbers BIGINT[], words TEXT[], amounts NUMERIC[], twice INTEGER GENERATED ALWAYS AS (pieces * 2) STORED);
INSERT INTO new_type (exact, span, raw, doc, feeling, pieces, numbers, words, amounts) VALUES
  (1.50, '1 month 2 days 00:00:03', '{"b": 1,  "a": 2}', '{"b": [1.10, null], "a": "星"}', 'high', 3, '{1,NULL,-9223372036854775807}', '{"a b",""}', '{1.0,2.500}'),
  (123456789012345678901234567890123456789012345.6789, '-30 days', 'null', '[]', 'low', 4, '{}', NULL, NULL),
  ('NaN', NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL);
CREATE INDEX by_span ON new_type (span);
CREATE TABLE shop (shop_id INTEGER GENERATED ALWAYS AS IDENTITY PRIMARY KEY, code VARCHAR UNIQUE, town VARCHAR, is_current BOOLEAN);
CREATE UNIQUE INDEX one_current ON shop (town) WHERE is_current;
CREATE TABLE sale (id INTEGER, code VARCHAR REFERENCES shop (code) ON UPDATE CASCADE, price NUMERIC);
INSERT INTO shop (code, town, is_current) VALUES ('a', 'Oslo', TRUE), ('b', 'Oslo', FALSE), ('c', 'Lima', TRUE);
INSERT INTO sale SELECT i, chr(97 + i % 3), i % 7 * 0.25 FROM generate_series(1, 9000) s(i);
CREATE MATERIALIZED VIEW by_id AS SELECT id, town, count(*) AS sales FROM sale JOIN shop USING (code) GROUP BY id, town;
CREATE MATERIALIZED VIEW towns AS SELECT town FROM shop WHERE is_current;
CREATE ROLE staff;
CREATE ROLE manager IN ROLE staff;
GRANT SELECT (code, town) ON shop TO staff;
ALTER TABLE shop ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_town ON shop TO manager USING (town = 'Lima');
CHECKPOINT;
ALTER TYPE mood ADD VALUE 'middling' BEFORE 'high';
INSERT INTO new_type (exact, span, doc, feeling, numbers) VALUES (1e-30, '24 hours', '{"a": {"b": true}}', 'middling', '{7}');
INSERT INTO shop (code, town, is_current) VALUES ('d', 'Pune', TRUE);
DELETE FROM sale WHERE id <= 30;
CREATE VIEW doubles AS SELECT doubled(pieces) AS n FROM new_type;
ALTER TABLE new_type RENAME COLUMN pieces TO parts
