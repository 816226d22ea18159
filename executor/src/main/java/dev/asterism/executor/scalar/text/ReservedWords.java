package dev.asterism.executor.scalar.text;

import java.util.Set;

/** The words that {@code QUOTE_IDENT} quotes although they look like plain names. */
final class ReservedWords {
    private static final Set<String> WORDS = Set.of("""
            all and any array as asc asymmetric authorization between bigint binary boolean both case cast char \
            character check coalesce collate column constraint create cross current_catalog current_date current_role \
            current_schema current_time current_timestamp current_user dec decimal default deferrable desc distinct do \
            else end except exists extract false fetch float for foreign from full grant greatest group grouping having \
            ilike in initially inner int integer intersect interval into is isnull join lateral leading least left like \
            limit localtime localtimestamp natural not notnull null nullif numeric offset on only or order outer \
            overlaps overlay placing position precision primary qualify real references returning right row select \
            session_user similar smallint some substring symmetric table tablesample then time timestamp to trailing \
            trim true union unique user using values varchar when where window with\
            """.split(" "));

    private ReservedWords() {}

    static boolean contains(String word) {
        return WORDS.contains(word);
    }
}
