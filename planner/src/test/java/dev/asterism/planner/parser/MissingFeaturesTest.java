package dev.asterism.planner.parser;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.storage.error.AsterismException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A valid statement of PostgreSQL's that Asterism lacks is refused by name, and not as a syntax error. */
class MissingFeaturesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE TRIGGER g BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION f() | CREATE TRIGGER
            CREATE CONSTRAINT TRIGGER g AFTER UPDATE ON t FOR EACH ROW EXECUTE FUNCTION f() | CREATE TRIGGER
            CREATE EVENT TRIGGER g ON ddl_command_start EXECUTE FUNCTION f() | CREATE EVENT TRIGGER
            CREATE OR REPLACE PROCEDURAL LANGUAGE plpgsql | CREATE LANGUAGE
            CREATE OR REPLACE RULE r AS ON INSERT TO t DO NOTHING | CREATE RULE
            CREATE DEFAULT CONVERSION c FOR 'a' TO 'b' FROM f | CREATE CONVERSION
            CREATE CAST (text AS int) WITH INOUT | CREATE CAST
            CREATE USER MAPPING FOR ann SERVER s | CREATE USER MAPPING
            CREATE TEXT SEARCH CONFIGURATION c (PARSER = p) | CREATE TEXT SEARCH
            CREATE PUBLICATION p FOR ALL TABLES | CREATE PUBLICATION
            CREATE DATABASE d WITH TEMPLATE = template0 | CREATE DATABASE
            ALTER DATABASE d SET timezone = 'UTC' | ALTER DATABASE
            ALTER AGGREGATE a(text) OWNER TO ann | ALTER AGGREGATE
            ALTER PROCEDURE p() OWNER TO ann | ALTER PROCEDURE
            ALTER SYSTEM SET work_mem = 1 | ALTER SYSTEM
            DROP OPERATOR CLASS c USING btree | DROP OPERATOR CLASS
            COMMENT ON EXTENSION e IS 'x' | COMMENT ON EXTENSION
            COMMENT ON CONSTRAINT c ON DOMAIN d IS 'x' | a comment on a domain's constraint
            IMPORT FOREIGN SCHEMA a FROM SERVER s INTO b | IMPORT FOREIGN SCHEMA
            SECURITY LABEL ON TABLE t IS 'x' | SECURITY LABEL
            DO $$ BEGIN END $$ | DO
            COMMIT PREPARED 'x' | COMMIT PREPARED
            SET TRANSACTION SNAPSHOT '1' | SET TRANSACTION SNAPSHOT
            SET CONSTRAINTS c DEFERRED | a deferrable constraint
            COPY t FROM PROGRAM 'ls' | COPY FROM PROGRAM
            COPY t FROM STDIN WHERE a > 1 | WHERE in COPY
            CREATE TABLE t (a bit(8)) | a string of bits
            CREATE TABLE t (a tstzrange) | the type TSTZRANGE
            CREATE TABLE t (a geometry(Point, 4326)) | the type GEOMETRY
            CREATE TABLE t (a text STORAGE PLAIN) | STORAGE in a column's definition
            CREATE TABLE t (a int REFERENCES p ON DELETE SET NULL (a)) | SET NULL of some columns
            CREATE SCHEMA s CREATE TABLE t (a int) | a statement inside CREATE SCHEMA
            CREATE FUNCTION f(x t.a%TYPE) RETURNS int RETURN 1 | %TYPE
            ALTER TYPE c ADD ATTRIBUTE a int | a composite type
            ALTER TABLE t ALTER a SET EXPRESSION AS (1) | SET EXPRESSION
            GRANT EXECUTE ON PROCEDURE p() TO ann | GRANT ON PROCEDURE
            REVOKE ALL ON FOREIGN SERVER s FROM ann | REVOKE ON FOREIGN
            COPY (DELETE FROM t RETURNING a) TO STDOUT | COPY of DELETE
            EXPLAIN (ANALYZE) CREATE TABLE t AS SELECT 1 | EXPLAIN of CREATE
            COMMIT AND CHAIN | COMMIT AND CHAIN
            SELECT xmlelement(name a) | XML
            SELECT f(a := 1) | an argument given by name
            SELECT a <-> b FROM t | an operator of distance
            SELECT a FROM t ORDER BY a USING > | ORDER BY with USING
            CREATE TABLE t () | a table with no columns
            CREATE TABLE t (a int) INHERITS (p) | inheritance
            CREATE TABLE t (a int) PARTITION BY RANGE (a) | a partitioned table
            CREATE TABLE t PARTITION OF p FOR VALUES IN (1) | a partition of a table
            CREATE TABLE t OF r | a table of a type
            CREATE TABLE t (a int) USING columnar | a table access method
            CREATE TABLE t (a int) TABLESPACE fast | a tablespace
            CREATE TABLE t (a int) WITH (OIDS = true) | a table with OIDS
            CREATE TABLE t (a int, EXCLUDE USING gist (a WITH =)) | an exclusion constraint
            CREATE TABLE t (a int CHECK (a > 0) NO INHERIT) | NO INHERIT
            CREATE VIEW v AS SELECT a FROM t WITH CHECK OPTION | WITH CHECK OPTION
            CREATE VIEW v AS SELECT a FROM t WITH LOCAL CHECK OPTION | WITH CHECK OPTION
            CREATE UNIQUE INDEX ON t (a) NULLS NOT DISTINCT | NULLS NOT DISTINCT
            ALTER TABLE t ADD CONSTRAINT c EXCLUDE USING gist (a WITH =) | an exclusion constraint
            ALTER TABLE t ADD PRIMARY KEY USING INDEX i | a key made from an index
            ALTER TABLE t ALTER CONSTRAINT c DEFERRABLE | ALTER CONSTRAINT
            ALTER TABLE ONLY t ATTACH PARTITION p FOR VALUES IN (1) | ATTACH PARTITION
            ALTER TABLE t DISABLE TRIGGER ALL | DISABLE TRIGGER
            ALTER TABLE t SET TABLESPACE fast | SET TABLESPACE
            ALTER TABLE t INHERIT p | INHERIT
            ALTER INDEX i ATTACH PARTITION j | ATTACH
            """)
    void isRefusedByName(String sql, String name) {
        assertThatThrownBy(() -> StatementParser.statement(sql))
                .isInstanceOf(AsterismException.class)
                .hasMessageContaining(name + " is not supported");
    }
}
