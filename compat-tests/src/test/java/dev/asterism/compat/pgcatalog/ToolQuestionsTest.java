package dev.asterism.compat.pgcatalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.ScratchDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What tools ask of the catalog gets the same answers from Asterism as from PostgreSQL, both through pgjdbc. */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
class ToolQuestionsTest {
    private interface Question {
        List<String> ask(Connection connection) throws SQLException;
    }

    @Test
    void queriesOfTheCatalog() throws Exception {
        Map<String, Question> questions = new LinkedHashMap<>();
        Model.statements("questions.sql").forEach(sql -> questions.put(sql, connection -> Sql.rows(connection, sql)));
        assertSameAnswers(questions);
    }

    @Test
    void metadataOfPgjdbc() throws Exception {
        String[] columns = {
            "TABLE_NAME",
            "COLUMN_NAME",
            "DATA_TYPE",
            "TYPE_NAME",
            "COLUMN_SIZE",
            "DECIMAL_DIGITS",
            "NULLABLE",
            "REMARKS",
            "ORDINAL_POSITION",
            "IS_AUTOINCREMENT",
            "IS_GENERATEDCOLUMN"
        };
        String[] references = {
            "PKTABLE_NAME",
            "PKCOLUMN_NAME",
            "FKTABLE_SCHEM",
            "FKCOLUMN_NAME",
            "KEY_SEQ",
            "DELETE_RULE",
            "FK_NAME",
            "PK_NAME"
        };
        Map<String, Question> questions = new LinkedHashMap<>();
        questions.put("schemas", each -> Sql.rows(each.getMetaData().getSchemas(), "TABLE_SCHEM"));
        questions.put(
                "tables",
                each -> Sql.rows(
                        each.getMetaData().getTables(null, "public", "%", null),
                        "TABLE_NAME",
                        "TABLE_TYPE",
                        "REMARKS"));
        questions.put("columns", each -> Sql.rows(each.getMetaData().getColumns(null, "public", "shop", "%"), columns));
        questions.put(
                "columns of own types",
                each -> Sql.rows(each.getMetaData().getColumns(null, null, "Rec_ipt", null), columns));
        questions.put(
                "primary keys",
                each -> Sql.rows(
                        each.getMetaData().getPrimaryKeys(null, "public", "shop"),
                        "COLUMN_NAME",
                        "KEY_SEQ",
                        "PK_NAME"));
        questions.put(
                "imported keys",
                each -> Sql.rows(each.getMetaData().getImportedKeys(null, "sales", "Receipt"), references));
        questions.put(
                "exported keys",
                each -> Sql.rows(each.getMetaData().getExportedKeys(null, "public", "shop"), references));
        questions.put(
                "indexes",
                each -> Sql.rows(
                        each.getMetaData().getIndexInfo(null, "public", "shop", false, true),
                        "INDEX_NAME",
                        "NON_UNIQUE",
                        "ORDINAL_POSITION",
                        "COLUMN_NAME",
                        "ASC_OR_DESC"));
        questions.put(
                "row identifier",
                each -> Sql.rows(
                        each.getMetaData().getBestRowIdentifier(null, "public", "shop", 0, true),
                        "COLUMN_NAME",
                        "TYPE_NAME"));
        questions.put(
                "functions",
                each -> Sql.rows(
                        each.getMetaData().getFunctions(null, "public", "%"),
                        "FUNCTION_NAME",
                        "REMARKS",
                        "FUNCTION_TYPE"));
        questions.put(
                "parameters",
                each -> Sql.rows(
                        each.getMetaData().getFunctionColumns(null, "public", "%", "%"),
                        "FUNCTION_NAME",
                        "COLUMN_NAME",
                        "COLUMN_TYPE",
                        "TYPE_NAME"));
        questions.put(
                "privileges",
                each -> Sql.rows(each.getMetaData().getTablePrivileges(null, "public", "shop"), "PRIVILEGE"));
        questions.put(
                "domains",
                each -> Sql.rows(
                        each.getMetaData().getUDTs(null, "public", "%", new int[] {Types.DISTINCT}),
                        "TYPE_NAME",
                        "BASE_TYPE"));
        questions.put(
                "types",
                each -> Sql.rows(each.getMetaData().getTypeInfo(), "TYPE_NAME", "DATA_TYPE").stream()
                        .filter(type -> type.matches("(int4|_text|mood)\\|.*"))
                        .toList());
        questions.put("a result's columns", ToolQuestionsTest::describeResult);
        assertSameAnswers(questions);
    }

    private static List<String> describeResult(Connection connection) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT id, town, tags FROM shop")) {
            ResultSetMetaData result = query.getMetaData();
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= result.getColumnCount(); column++) {
                columns.add(List.of(
                                result.getTableName(column),
                                result.getColumnTypeName(column),
                                result.isNullable(column),
                                result.isAutoIncrement(column))
                        .toString());
            }
            return columns;
        }
    }

    private static void assertSameAnswers(Map<String, Question> questions) throws Exception {
        try (ScratchDatabase postgresql = new ScratchDatabase();
                LocalServer local = LocalServer.start();
                Connection ours = Model.throughPgjdbc(local)) {
            Model.run(postgresql.connection(), "model.sql");
            Model.run(ours, "model.sql");
            Map<String, List<String>> differences = new LinkedHashMap<>();
            for (Map.Entry<String, Question> question : questions.entrySet()) {
                List<String> expected = question.getValue().ask(postgresql.connection());
                List<String> actual = answerOrFailure(question.getValue(), ours);
                assertThat(expected).as(question.getKey()).isNotEmpty();
                if (!actual.equals(expected)) {
                    differences.put(
                            question.getKey().lines().findFirst().orElseThrow(),
                            Stream.concat(
                                            onlyIn(expected, actual, "PostgreSQL: "),
                                            onlyIn(actual, expected, "Asterism: "))
                                    .toList());
                }
            }
            assertThat(differences).isEmpty();
        }
    }

    private static List<String> answerOrFailure(Question question, Connection connection) {
        try {
            return question.ask(connection);
        } catch (SQLException failure) {
            return List.of(failure.toString());
        }
    }

    private static Stream<String> onlyIn(List<String> rows, List<String> others, String label) {
        return rows.stream().filter(row -> !others.contains(row)).map(row -> label + row);
    }
}
