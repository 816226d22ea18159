package dev.asterism.server.shell;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The words that the shell colours and completes. */
final class Keywords {
    /** As names, these need quotes. */
    private static final Set<String> RESERVED = words("""
            ALL AND ANY ARRAY AS ASC ASYMMETRIC BETWEEN BOTH CASE CAST CHECK COLLATE COLUMN CONSTRAINT CREATE CROSS
            CURRENT_CATALOG CURRENT_DATE CURRENT_SCHEMA CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEFAULT DEFERRABLE
            DESC DISTINCT ELSE END EXCEPT FALSE FETCH FOR FOREIGN FROM FULL GROUP HAVING ILIKE IN INITIALLY INNER
            INTERSECT INTO IS ISNULL JOIN LATERAL LEADING LEFT LIKE LIMIT LOCALTIME LOCALTIMESTAMP NATURAL NOT NOTNULL
            NULL OFFSET ON ONLY OR ORDER OUTER OVERLAPS PLACING PRIMARY QUALIFY REFERENCES RETURNING RIGHT SELECT
            SESSION_USER SIMILAR SOME SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING TRUE UNION UNIQUE USING VALUES WHEN
            WHERE WINDOW WITH""");

    private static final Set<String> OTHERS = words("""
            ADD ALTER ANALYZE ATTACH BACKUP BEGIN BIGINT BOOLEAN BY CASCADE CHAR CHECKPOINT COMMENT COMMIT CONFLICT COPY
            CUBE DATE DECIMAL DELETE DESCRIBE DETACH DOUBLE DROP EXISTS EXPLAIN EXTRACT FILTER FOLLOWING GROUPING IF INDEX
            INSERT INT INTEGER INTERVAL KEY KILL MATCHED MERGE NULLS OVER PARTITION PRECEDING REAL RECURSIVE RELEASE RENAME
            REPLACE RESET ROLLBACK ROLLUP ROWS SAVEPOINT SCHEMA SET SHOW SMALLINT STAR TABLES TEMPORARY TEXT TIME TIMESTAMP
            TINYINT TRUNCATE UNBOUNDED UPDATE UUID VACUUM VARBINARY VARCHAR VIEW ZONE""");

    private Keywords() {}

    static Stream<String> all() {
        return Stream.concat(RESERVED.stream(), OTHERS.stream());
    }

    static boolean contains(String word) {
        return isReserved(word) || OTHERS.contains(word.toUpperCase(Locale.ROOT));
    }

    static boolean isReserved(String word) {
        return RESERVED.contains(word.toUpperCase(Locale.ROOT));
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
