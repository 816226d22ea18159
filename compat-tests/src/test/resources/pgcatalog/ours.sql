-- What only Asterism takes: names in any case, its own types, and a star. A dump must spell them as PostgreSQL does.
CREATE TABLE Stock (
    Item INT PRIMARY KEY, Shop INT REFERENCES SHOP, Tiny TINYINT, Weight DOUBLE DEFAULT CAST(1 AS DOUBLE) CHECK (WEIGHT >= 0),
    Raw VARBINARY(9) DEFAULT X'00ff', Ticket BIGINT DEFAULT nextval('ticket'), Note STRING, Heavy BOOLEAN GENERATED ALWAYS AS (weight > 5) STORED,
    Odd BOOLEAN DEFAULT (1 IS NULL), Spent INTERVAL) ORDER BY (Shop);
CREATE UNIQUE INDEX One_Note ON stock (note) WHERE TINY > 0;
INSERT INTO stock (item, shop, tiny, weight, note, spent) VALUES (1, 1, 7, 9.5, E'tab\t\\ line\n', '1 day 02:03'), (2, 2, NULL, 0, '', NULL);
INSERT INTO sales.receipt (id, shop, mood, price, share, "user") VALUES (1, 1, 'it''s fine', 2.50, 'NaN', 'ann'), (2, 2, NULL, 0, 1e300, NULL);
UPDATE shop SET tags = '{1,NULL}', extra = '{"a": [1]}', seen = '2024-01-31 01:02:03.456+00', code = 'a' WHERE id = 1;
CREATE VIEW Heavy_Stock AS WITH Big AS (SELECT ITEM, shop AS Place FROM stock S WHERE s.heavy) SELECT item, BIG.place, Town FROM big JOIN SHOP ON Shop.ID = PLACE ORDER BY PLACE;
CREATE VIEW renamed (a, b) AS SELECT item, tiny::DOUBLE FROM STOCK;
CREATE VIEW early AS SELECT * FROM stock;
ALTER TABLE stock ADD COLUMN later INT;
CREATE FUNCTION doubled(Amount INT) RETURNS INT RETURN AMOUNT * 2;
CREATE VIEW a_first AS SELECT doubled(a) AS twice FROM renamed;
CREATE STAR SCHEMA flat ON stock (JOIN shop ON stock.shop = shop.id);
ALTER TABLE stock ENABLE ROW LEVEL SECURITY;
CREATE POLICY light ON stock USING (WEIGHT < 5);
GRANT SELECT (item) ON stock TO PUBLIC;
