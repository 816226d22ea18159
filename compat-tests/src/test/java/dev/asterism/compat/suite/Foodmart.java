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
        List<Query> queries = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(Foodmart.class.getResourceAsStream("/queries.json"))) {
            String id = "";
            while (json.nextToken() != null) {
                if (json.currentToken() == JsonToken.VALUE_NUMBER_INT && "id".equals(json.currentName())) {
                    id = json.getText();
                } else if (json.currentToken() == JsonToken.VALUE_STRING && "sql".equals(json.currentName())) {
                    queries.add(new Query(id, json.getText()));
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
