package dev.asterism.compat.suite;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.benchmarks.suite.SuiteTable;
import dev.asterism.benchmarks.suite.TableFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mondrian's sample database, read from an HSQLDB script, and the queries that Mondrian's tests sent to it. */
final class Foodmart implements Suite {
    private static final Pattern CREATE = Pattern.compile("CREATE MEMORY TABLE \"foodmart\"\\.\"(\\w+)\"\\((.*)\\)");
    private static final Pattern INSERT = Pattern.compile("INSERT INTO \"(\\w+)\" VALUES\\((.*)\\)");
    private static final Pattern COLUMN = Pattern.compile("\"(\\w+)\"");
    private static final Pattern LITERAL = Pattern.compile("'((?:[^']++|'')*+)'|[^,]+");

    private static final List<Integer> AGGREGATES_OF_NO_ROWS = List.of(586, 881, 5675, 5678, 6040, 6052, 6053, 6054);

    /** These read tables that Mondrian's tests made for themselves. */
    private static final List<Integer> ON_MISSING_TABLES = List.of(
            6081, 6082, 6083, 6084, 6085, 6086, 6087, 6088, 6089, 6090, 6097, 6098, 6099, 6100, 6101, 6102, 6103, 6104,
            6105, 6106, 6107, 6108, 6109, 6110, 6111, 6112, 6113, 6114, 6115);

    private record Recorded(Query query, boolean hasRows) {}

    @Override
    public List<SuiteTable> tables() {
        try (BufferedReader script = script()) {
            return script.lines()
                    .takeWhile(line -> !line.startsWith("INSERT INTO \""))
                    .map(CREATE::matcher)
                    .filter(Matcher::matches)
                    .map(create ->
                            new SuiteTable(create.group(1), create.group(2).replace(" NOT NULL", ""), ""))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The data has one size, whatever the scale. */
    @Override
    public void generate(double scale, Path folder) throws IOException {
        Map<String, TableFile> files = new HashMap<>();
        try (BufferedReader script = script()) {
            for (SuiteTable table : tables()) {
                List<String> names = COLUMN.matcher(table.columns())
                        .results()
                        .map(name -> name.group(1))
                        .toList();
                files.put(table.name(), new TableFile(table.file(folder), names));
            }
            for (String line = script.readLine(); line != null; line = script.readLine()) {
                Matcher insert = INSERT.matcher(line);
                if (insert.matches()) {
                    files.get(insert.group(1)).write(fields(insert.group(2)));
                }
            }
        } finally {
            for (TableFile file : files.values()) {
                file.close();
            }
        }
    }

    @Override
    public List<Query> queries() {
        return recordedQueries().stream().map(Recorded::query).toList();
    }

    /** The gaps by query. About half are recorded with no rows, most of them a search for an employee's subordinates. */
    Map<String, Gap> gaps() {
        Map<String, Gap> gaps = new HashMap<>();
        recordedQueries().stream()
                .filter(recorded -> !recorded.hasRows())
                .forEach(recorded -> gaps.put(recorded.query().name(), Gap.EMPTY));
        AGGREGATES_OF_NO_ROWS.forEach(id -> gaps.put(id.toString(), Gap.EMPTY));
        ON_MISSING_TABLES.forEach(id -> gaps.put(id.toString(), Gap.MISSING_TABLE));
        return gaps;
    }

    private static List<Recorded> recordedQueries() {
        List<Recorded> queries = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(Foodmart.class.getResourceAsStream("/queries.json"))) {
            String id = "";
            String sql = "";
            while (json.nextToken() != null) {
                if (json.currentToken() == JsonToken.VALUE_NUMBER_INT && "id".equals(json.currentName())) {
                    id = json.getText();
                } else if (json.currentToken() == JsonToken.VALUE_STRING && "sql".equals(json.currentName())) {
                    sql = json.getText();
                } else if (json.currentToken() == JsonToken.START_ARRAY && "rows".equals(json.currentName())) {
                    queries.add(new Recorded(new Query(id, sql), json.nextToken() != JsonToken.END_ARRAY));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return queries;
    }

    private static List<String> fields(String literals) {
        return LITERAL.matcher(literals)
                .results()
                .map(literal -> literal.group(1) != null
                        ? literal.group(1).replace("''", "'")
                        : literal.group().replace("NULL", ""))
                .toList();
    }

    private static BufferedReader script() {
        return new BufferedReader(
                new InputStreamReader(Foodmart.class.getResourceAsStream("/foodmart.script"), StandardCharsets.UTF_8));
    }
}
