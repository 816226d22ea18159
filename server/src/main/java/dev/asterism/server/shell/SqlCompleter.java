package dev.asterism.server.shell;

import dev.asterism.jdbc.text.SqlScanner;
import dev.asterism.server.terminal.VisibleText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.CompletionMatcherImpl;
import org.jspecify.annotations.Nullable;

/** Completes a table where one is due, a column of the statement's tables where a value is, and elsewhere keywords too. */
final class SqlCompleter implements Completer {
    private static final Set<String> BEFORE_A_TABLE = Set.of(
            "from", "join", "into", "update", "table", "view", "describe", "truncate", "copy", "references", "vacuum");

    private static final Pattern BEFORE_A_VALUE = Pattern.compile(
            "select|distinct|where|having|qualify|on|by|set|and|or|when|then|else|returning|[-+/%(,=<>|]");

    private final Connection connection;
    private @Nullable List<Relation> relations;

    /** A table or a view. Its schema is empty where a statement need not name it. */
    private record Relation(String schema, String name, List<String> columns) {}

    /** Takes every candidate as it is offered. JLine's own would drop a quoted name whose quote was not typed. */
    static final class Matcher extends CompletionMatcherImpl {
        @Override
        protected void defaultMatchers(
                Map<LineReader.Option, Boolean> options,
                boolean prefix,
                CompletingParsedLine line,
                boolean caseInsensitive,
                int errors,
                String originalGroupName) {
            matchers = List.of(candidates -> candidates);
            exact = line.word()::equalsIgnoreCase;
        }
    }

    SqlCompleter(Connection connection) {
        this.connection = connection;
    }

    /** A statement has run, which may have changed the catalog. */
    void forgetCatalog() {
        relations = null;
    }

    @Override
    public void complete(LineReader reader, ParsedLine input, List<Candidate> candidates) {
        String typed = fold(input.word());
        offers(input)
                .distinct()
                .filter(offer -> fold(offer).startsWith(typed) && offer.chars().noneMatch(VisibleText::isControl))
                .forEach(offer ->
                        candidates.add(new Candidate(offer, offer, null, null, null, null, true, rank(offer))));
    }

    /** Names are listed before keywords. */
    private static int rank(String offer) {
        return Keywords.contains(offer) ? 1 : 0;
    }

    private Stream<String> offers(ParsedLine input) {
        String word = input.word();
        String before = input.line().substring(0, input.cursor() - word.length());
        if (word.startsWith("\\")) {
            return ShellCommands.NAMES.stream();
        }
        if (endsInsideText(before)) {
            return Stream.empty();
        }
        List<String> earlier = pieces(before);
        Optional<ShellCommands.Call> call = ShellCommands.parse(before);
        if (call.isPresent()) {
            return call.get().name().startsWith("\\d") ? tables(word) : Stream.empty();
        }
        if (earlier.isEmpty()) {
            return keywords(word);
        }
        if (BEFORE_A_TABLE.contains(earlier.get(earlier.size() - 1))) {
            return tables(word);
        }
        List<String> statement = pieces(input.line());
        int dot = word.lastIndexOf('.');
        if (dot >= 0) {
            String qualifier = word.substring(0, dot + 1);
            List<String> path = pieces(word.substring(0, dot));
            Stream<Relation> owners = relations().stream()
                    .filter(table -> !path.isEmpty() && isCalled(table, path.get(path.size() - 1), statement));
            return Stream.concat(columnsOf(owners).map(column -> qualifier + column), tables(word));
        }
        List<Relation> named = relations().stream()
                .filter(table -> statement.contains(fold(table.name())))
                .toList();
        List<String> columns = columnsOf(
                        named.isEmpty()
                                ? relations().stream()
                                        .filter(table -> table.schema().isEmpty())
                                : named.stream())
                .filter(column -> fold(column).startsWith(fold(word)))
                .toList();
        boolean valueIsDue =
                BEFORE_A_VALUE.matcher(earlier.get(earlier.size() - 1)).matches();
        return word.isEmpty() || (valueIsDue && !columns.isEmpty())
                ? columns.stream()
                : Stream.of(columns.stream(), tables(word), keywords(word)).flatMap(offers -> offers);
    }

    /** Whether a name is a table's own, or an alias that the statement gives it. */
    private static boolean isCalled(Relation table, String name, List<String> statement) {
        String own = fold(table.name());
        return own.equals(name)
                || Collections.indexOfSubList(statement, List.of(own, name)) >= 0
                || Collections.indexOfSubList(statement, List.of(own, "as", name)) >= 0;
    }

    private static Stream<String> columnsOf(Stream<Relation> tables) {
        return tables.flatMap(table -> table.columns().stream()).map(SqlCompleter::written);
    }

    /** Tables of other schemas are offered once something is typed. */
    private Stream<String> tables(String word) {
        return relations().stream()
                .filter(table -> table.schema().isEmpty() || !word.isEmpty())
                .map(table -> (table.schema().isEmpty() ? "" : written(table.schema()) + ".") + written(table.name()));
    }

    private static Stream<String> keywords(String word) {
        boolean small = !word.isEmpty() && Character.isLowerCase(word.charAt(word.length() - 1));
        return Keywords.all().map(keyword -> small ? keyword.toLowerCase(Locale.ROOT) : keyword);
    }

    private static boolean endsInsideText(String sql) {
        SqlScanner scanner = new SqlScanner(sql + " ");
        boolean inside = false;
        while (scanner.advance()) {
            inside = scanner.piece() != SqlScanner.Piece.BLANK;
        }
        return inside;
    }

    private static List<String> pieces(String sql) {
        List<String> pieces = new ArrayList<>();
        SqlScanner scanner = new SqlScanner(sql);
        while (scanner.advance()) {
            if (scanner.isSignificant()) {
                pieces.add(fold(sql.substring(scanner.start(), scanner.end())));
            }
        }
        return pieces;
    }

    private static String fold(String name) {
        return name.replace("\"", "").toLowerCase(Locale.ROOT);
    }

    private static String written(String name) {
        return name.matches("[\\p{L}_][\\p{L}\\d_$]*") && !Keywords.isReserved(name)
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    private List<Relation> relations() {
        if (relations == null) {
            try {
                relations = readRelations();
            } catch (SQLException toldByTheNextStatement) {
                return List.of();
            }
        }
        return relations;
    }

    private List<Relation> readRelations() throws SQLException {
        String current = connection.getSchema();
        Map<List<String>, Relation> found = new LinkedHashMap<>();
        try (ResultSet columns = connection.getMetaData().getColumns(null, null, "%", "%")) {
            while (columns.next()) {
                String schema = columns.getString("TABLE_SCHEM");
                String table = columns.getString("TABLE_NAME");
                String needed = schema.equalsIgnoreCase(current) || schema.startsWith("pg_temp") ? "" : schema;
                found.computeIfAbsent(List.of(schema, table), key -> new Relation(needed, table, new ArrayList<>()))
                        .columns()
                        .add(columns.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(found.values());
    }
}
