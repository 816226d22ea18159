CREATE FUNCTION twice(INTEGER) RETURNS INTEGER RETURN $1 * 2;
CREATE FUNCTION twice(word TEXT) RETURNS TEXT AS $$ SELECT word || word; $$ LANGUAGE sql;
CREATE FUNCTION band(units INTEGER) RETURNS TEXT BEGIN ATOMIC
    SELECT CASE WHEN units > (CASE WHEN true THEN 9 END) THEN 'many' ELSE 'few' END;
END;
CREATE STAR SCHEMA sales ON sale (JOIN product ON sale.product_id = product.id);
CREATE MATERIALIZED VIEW totals AS SELECT product_id, sum(units) AS units FROM sale GROUP BY product_id;
