\set VERBOSITY sqlstate
\dt
\dv
\di
\dT
\d shop
\d sale
\d every_type
\d takings
\x on
SELECT * FROM every_type ORDER BY id;
\x off
SELECT Name AS ShopName, total FROM takings ORDER BY 1;

\copy (SELECT * FROM every_type ORDER BY id) TO STDOUT
\copy (SELECT * FROM every_type ORDER BY id) TO STDOUT CSV HEADER
CREATE TABLE copied (LIKE every_type);
\copy every_type TO 'rows.txt'
\copy copied FROM 'rows.txt'
\copy every_type TO 'rows.csv' CSV HEADER
\copy copied FROM 'rows.csv' CSV HEADER
\copy every_type TO 'rows.bin' BINARY
\copy copied FROM 'rows.bin' BINARY
\copy (SELECT * FROM copied ORDER BY id) TO STDOUT
COPY sale (shop_id, amount) FROM STDIN CSV;
2,7.5
\.

BEGIN;
UPDATE sale SET amount = amount + 1 WHERE shop_id = 1;
INSERT INTO sale (shop_id) VALUES (9);
SELECT 1;
COMMIT;
\set FETCH_COUNT 3
SELECT * FROM sale ORDER BY id;
SELECT id, amount, day FROM sale \gdesc
