package dev.asterism.planner.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells from the place where parsing stopped which clause of PostgreSQL's a statement has, so that it is not called a syntax error. */
final class MissingClauses {
    /** So many tokens at each end of what was read are looked at. */
    private static final int WINDOW = 20;

    /**
     * @param pattern about the tokens, in upper case with a space between them. It ends with the one that did not parse.
     * @param name may quote the pattern's groups
     */
    private record Form(Pattern pattern, String name) {}

    private static final List<Form> FORMS = List.of(
            form("=>", "an argument given by name"),
            form("\\( (.* )?\\w+ :", "an argument given by name"),
            form("\\) SEARCH", "SEARCH in a recursive query"),
            form("\\) CYCLE", "CYCLE in a recursive query"),
            form("IS (NOT )?(NORMALIZED|NFK?[CD])", "IS NORMALIZED"),
            form("IS (NOT )?DOCUMENT", "XML"),
            form("XML(ELEMENT|FOREST|PARSE|SERIALIZE|TABLE|EXISTS|PI|ROOT) \\( .*", "XML"),
            form("ORDER BY .* USING", "ORDER BY with USING"),
            form("COLLATION FOR \\(", "COLLATION FOR"),
            form("WHERE CURRENT OF", "WHERE CURRENT OF"),
            form("VARIADIC \\S+", "VARIADIC"),
            form("(<|<<) (->|#>)", "an operator of distance"),
            form("(SELECT|\\(|,) (\\||\\|\\|)", "an operator for roots"),
            form("(FROM|JOIN|TRUNCATE|TABLE) \\w+( \\. \\w+)? \\*", "inheritance"),
            form("FROM .*\\) (AS )?\\w+ \\( \\w+ \\w+", "a list of column definitions after a function"),
            form("^EXPLAIN (VERBOSE|ANALYSE)", "EXPLAIN $1"),
            form("ANALYZE VERBOSE", "VERBOSE"),
            form("^EXPLAIN (ANALYZE |\\( .* \\) )?(CREATE|REFRESH)", "EXPLAIN of $2"),
            form("(COMMIT|ROLLBACK) AND", "$1 AND CHAIN"),
            form("(COMMIT|ROLLBACK) PREPARED", "$1 PREPARED"),
            form("^SET .* FROM CURRENT", "SET FROM CURRENT"),
            form("^COPY BINARY \\w+", "COPY with FORMAT binary"),
            form("^COPY \\( (INSERT|UPDATE|DELETE|MERGE)", "COPY of $1"),
            form("^COPY .* FORCE( QUOTE| NOT| NULL)+( \\w+)?", "FORCE in COPY"),
            form("^COPY .* USING", "USING DELIMITERS"),
            form(
                    "^(GRANT|REVOKE) .* ON (ALL )?(LANGUAGE|LARGE OBJECT|FOREIGN|TABLESPACE|PROCEDURE|PARAMETER)S?( \\S+)?",
                    "$1 ON $3"),
            form("^ALTER (TABLE|INDEX|MATERIALIZED VIEW) ALL", "a tablespace"),
            form("TABLESPACE", "a tablespace"),
            form("OWNER", "OWNER TO beside other actions"),
            form("^ALTER TYPE .* ATTRIBUTE", "a composite type"),
            form("^ALTER SEQUENCE .* SET", "ALTER SEQUENCE ... SET LOGGED"),
            form("^ALTER TABLE .* ALTER (COLUMN )?\\S+ (OPTIONS|SET EXPRESSION)", "ALTER COLUMN ... $2"),
            form("^ALTER TABLE .* ADD EXCLUDE (USING|\\()", "an exclusion constraint"),
            form("^CREATE SCHEMA .* (CREATE|GRANT)", "a statement inside CREATE SCHEMA"),
            form("^CREATE (OR REPLACE )?FUNCTION .* %", "%TYPE"),
            form("^CREATE (OR REPLACE )?FUNCTION .* (WINDOW|SUPPORT|TRANSFORM)", "$2 for a function"),
            form("^CREATE .* AS EXECUTE", "CREATE TABLE AS EXECUTE"),
            form("^CREATE .*TABLE \\S+( \\. \\S+)? OF", "a table of a type"),
            form("^CREATE .*\\) INHERITS", "inheritance"),
            form("^CREATE .*\\) PARTITION", "a partitioned table"),
            form("^CREATE (.*TABLE .*\\)|MATERIALIZED VIEW .*) USING", "a table access method"),
            form("^(CREATE|ALTER) .*CHECK .*\\) NO", "NO INHERIT"),
            form("^(CREATE|ALTER) .*CONSTRAINT \\S+ NOT", "NOT NULL as a constraint of a table"),
            form("^(CREATE|ALTER) .* (COMPRESSION|STORAGE)", "$2 in a column's definition"),
            form("^(CREATE|ALTER) .* NATIONAL (CHAR|CHARACTER)", "NATIONAL CHARACTER"),
            form("(GEOMETRY|GEOGRAPHY) \\( \\w+", "the type $1"),
            form("MATCH PARTIAL", "MATCH PARTIAL"),
            form("ON DELETE SET (NULL|DEFAULT) \\(", "SET $1 of some columns"));

    private MissingClauses() {}

    private static Form form(String pattern, String name) {
        return new Form(Pattern.compile((pattern.startsWith("^") ? "" : "(?:.* )?") + pattern + "$"), name);
    }

    /** Null if the clause is not a missing one. */
    static @Nullable String find(Token first, Token unexpected) {
        List<String> words = new ArrayList<>();
        for (Token token = first; token != null; token = token.equals(unexpected) ? null : token.next) {
            if (words.size() == 2 * WINDOW) {
                words.remove(WINDOW);
            }
            // No pattern may look inside a string or a quoted name.
            words.add(
                    token.image.contains("'")
                            ? "''"
                            : token.image.contains("\"") ? "NAME" : token.image.toUpperCase(Locale.ROOT));
        }
        if (words.size() > 1 && words.get(words.size() - 2).equals("INTERVAL") && Intervals.isUnit(unexpected)) {
            return "a column of type INTERVAL with fields";
        }
        String text = String.join(" ", words);
        return FORMS.stream()
                .filter(form -> form.pattern().matcher(text).matches())
                .findFirst()
                .map(form -> form.pattern().matcher(text).replaceFirst(form.name()))
                .orElse(null);
    }
}
