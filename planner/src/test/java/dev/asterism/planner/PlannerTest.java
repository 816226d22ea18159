package dev.asterism.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.planner.bind.BoundText;
import dev.asterism.planner.parser.StoredExpression;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.store.StoreOptions;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the facade tells its caller, which the answers of queries do not show. */
class PlannerTest {
    private static final DataType PRICE = DataType.decimal(9, 2);

    private final Planner planner = new Planner();
    private final Store store = Store.inMemory(StoreOptions.defaults());
    private Snapshot snapshot;

    @BeforeEach
    void createTable() {
        List<ColumnDefinition> columns = List.of(
                new ColumnDefinition(0, "Id", DataType.INTEGER, false, null, null),
                new ColumnDefinition(1, "price", PRICE, true, null, null),
                new ColumnDefinition(2, "day", DataType.DATE, true, null, null));
        TableDefinition table = new TableDefinition(
                store.newTableId(), "public", "Sale", columns, List.of(), List.of(), List.of(), null);
        try (Transaction transaction = store.begin()) {
            transaction.changeCatalog(catalog -> catalog.withTable(table));
            transaction.commit();
        }
        snapshot = store.snapshot();
    }

    @AfterEach
    void close() {
        snapshot.close();
        store.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            id = 1                     | id = -20
            1 < id AND id IN (2, 3)    | 7 < id AND id IN (8, 9)
            price BETWEEN 1.5 AND 2.25 | price BETWEEN 100.0 AND 300.75
            day = DATE '2024-01-01'    | day = DATE '1999-12-31'
            day = '2024-01-01'         | day = 'it''s'
            """)
    void queriesThatDifferInComparedLiteralsShareAKey(String first, String second) {
        assertThat(filtered(first).cacheKey()).isEqualTo(filtered(second).cacheKey());
        assertThat(filtered(first).liftedValues()).isNotEqualTo(filtered(second).liftedValues());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            id = 1                  | id = 3000000000
            id = 1                  | id = '1'
            price = 1.5             | price = 1.55
            price = '1.5'           | price = '1.55'
            id + 1 = 2              | id + 1 = 3
            id = 1 OR id = 1        | id = 1 OR id = 2
            day = DATE '2024-01-01' | day = TIMESTAMP '2024-01-01'
            day = INTERVAL '1' DAY  | day = INTERVAL '1' YEAR
            id = 1 LIMIT 1          | id = 1 LIMIT 2
            """)
    void whateverAPlanMayDependOnStaysInTheKey(String first, String second) {
        assertThat(filtered(first).cacheKey()).isNotEqualTo(filtered(second).cacheKey());
    }

    @Test
    void liftsValuesOnceEachFromAnyLine() {
        Syntax syntax = filtered("id = ?\r\n\tAND day = '😀'\rAND id IN (5, 6, 5)");
        assertThat(syntax.parameterCount()).isEqualTo(1);
        assertThat(syntax.liftedValues()).extracting(TypedValue::value).containsExactly("😀", 5L, 6L);
        assertThat(syntax.cacheKey()).doesNotContain("😀", "5", "6").contains("AND day = ", "AND id IN (");
    }

    @Test
    void infersTheTypesOfParametersThatHaveNone() {
        assertThat(plan("SELECT ?, id + ? FROM sale WHERE day < ? AND ? LIMIT ?")
                        .parameterTypes())
                .containsExactly(DataType.VARCHAR, DataType.INTEGER, DataType.DATE, DataType.BOOLEAN, DataType.BIGINT);
    }

    @Test
    void keepsTheTypeOfABoundValue() {
        TypedValue precise = new TypedValue(DataType.decimal(18, 3), new BigDecimal("1.005"));
        PlannedQuery query = plan("SELECT ? FROM sale WHERE price = ?", precise, precise);
        assertThat(query.parameterTypes()).containsOnly(precise.type());
        assertThat(query.columns().get(0).type()).isEqualTo(precise.type());
    }

    @Test
    void describesTheColumnsOfAResult() {
        PlannedQuery query = plan(
                "SELECT a.id, b.id AS other, COUNT(*), NULL FROM sale a LEFT JOIN sale b USING (day) GROUP BY 1, 2");
        OutputColumn.Origin id = new OutputColumn.Origin(
                "public",
                "Sale",
                "Id",
                false,
                snapshot.catalog().findTable("public", "sale").orElseThrow().id(),
                1);
        assertThat(query.columns())
                .extracting(OutputColumn::label, OutputColumn::type, OutputColumn::nullable, OutputColumn::origin)
                .containsExactly(
                        tuple("Id", DataType.INTEGER, false, id),
                        tuple("other", DataType.INTEGER, true, id),
                        tuple("count", DataType.BIGINT, false, null),
                        tuple("?column?", DataType.VARCHAR, true, null));
    }

    @Test
    void plainValuesNeedNoPlan() {
        Statement.Insert insert =
                (Statement.Insert) planner.parse("INSERT INTO sale (price, id) VALUES (?, 1), (NULL, ?)");
        PlannedInsert planned = planner.plan(insert, context());
        assertThat(planned.rows()).isInstanceOf(ValuesExec.class);
        assertThat(planned.parameterTypes()).containsExactly(PRICE, DataType.INTEGER);
    }

    @Test
    void aViewNamesItsSchemasAndKnowsWhatItReads() {
        Statement.CreateView create = (Statement.CreateView)
                planner.parse("CREATE VIEW v AS WITH w AS (SELECT id FROM sale) SELECT * FROM w;");
        ViewDefinition view = planner.define(create, context(), ZoneOffset.UTC);
        assertThat(view.sql())
                .isEqualToIgnoringWhitespace("WITH w AS (SELECT id FROM \"public\".sale) SELECT * FROM w");
        assertThat(view.dependencies()).containsExactly(new RelationName("public", "Sale"));
        BoundText text = new StoredQueries(context()).bind(view);
        assertThat(text.reads(new RelationName("public", "Sale"), "id")).isTrue();
        assertThat(text.reads(new RelationName("public", "Sale"), "price")).isFalse();
    }

    @Test
    void renamesAColumnInACheckAndNothingElse() {
        assertThat(new StoredExpression("abs(ABS) > t.abs AND 'abs' <> t.other").renaming("abs", "x\"y"))
                .isEqualTo("abs(\"x\"\"y\") > \"x\"\"y\" AND 'abs' <> \"other\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT id,~  FROM sale               | 42601 | syntax error near "FROM" at line 2, column 3
            SELECT 1 'two~lines'                 | 42601 | syntax error near "'two lines'" at line 1, column 10
            SELECT id FROM sale WHERE            | 42601 | syntax error: the statement ends too soon at line 1, column 26
            SELECT id,~  cost FROM sale          | 42703 | column "cost" does not exist at line 2, column 3
            SELECT 1 FROM sales                  | 42P01 | table "sales" does not exist (did you mean "Sale"?) at line 1, column 15
            SELECT id FROM sale WHERE day = id   | 42883 | operator DATE = INTEGER does not exist at line 1, column 31
            SELECT 1 + price FROM sale GROUP BY id | 42803 | column "price" must appear in GROUP BY or be used in an aggregate at line 1, column 12
            """)
    void aFailureIsOneLineWithItsPlace(String sql, String state, String message) {
        assertThatThrownBy(() -> plan(sql.replace('~', '\n')))
                .isInstanceOfSatisfying(AsterismException.class, failure -> {
                    assertThat(failure.state().code()).isEqualTo(state);
                    assertThat(failure).hasMessage(message);
                });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(|)",
                "abs(|)",
                "|+ 1",
                "- |",
                "(SELECT |)",
                "CASE WHEN TRUE THEN | END",
                "(SELECT * FROM (SELECT |) x)"
            })
    void deepNestingIsRefused(String level) {
        String[] sides = level.split("\\|", -1);
        assertThat(plan("SELECT " + sides[0].repeat(50) + "1" + sides[1].repeat(50))
                        .columns())
                .hasSize(1);
        assertTooComplex("SELECT " + sides[0].repeat(20_000) + "1" + sides[1].repeat(20_000));
    }

    @Test
    void repetitionThatMultipliesIsRefused() {
        assertTooComplex("SELECT " + "(".repeat(40) + "TRUE" + " BETWEEN FALSE AND TRUE)".repeat(40));
    }

    @Test
    void longListsAreNotNesting() {
        assertThat(plan("SELECT 1 FROM sale WHERE id = 0" + " OR id + 1 = price".repeat(2000))
                        .columns())
                .hasSize(1);
        assertThat(plan("SELECT 1" + " UNION ALL SELECT 2".repeat(2000)).columns())
                .hasSize(1);
    }

    /** However a statement is damaged, it is planned or fails with a SQLSTATE. */
    @Test
    void damagedStatementsFailCleanly() {
        List<String> statements = List.of(
                "WITH RECURSIVE w ( n ) AS ( SELECT 1 UNION ALL SELECT n + 1 FROM w WHERE n < 3 ) SELECT DISTINCT ON ( n ) * FROM w ORDER BY n DESC LIMIT ? OFFSET 1",
                "SELECT a . id , SUM ( price ) FILTER ( WHERE day > DATE '2024-01-01' - INTERVAL '1' DAY ) , GROUPING ( a . id ) FROM sale a FULL JOIN ( VALUES ( 1 , NULL ) ) b ( id ) USING ( id ) GROUP BY ROLLUP ( 1 , day ) HAVING COUNT ( * ) > ALL ( SELECT id FROM sale )",
                "SELECT CASE id WHEN 1 THEN 'a' ELSE price :: VARCHAR ( 3 ) END , LAG ( id ) OVER ( PARTITION BY day ORDER BY id ROWS 1 PRECEDING ) FROM sale , generate_series ( 1 , id ) g WHERE ( id , g ) IN ( ( 1 , 2 ) ) AND NOT EXISTS ( TABLE sale )",
                "MERGE INTO sale t USING sale s ON t . id = s . id WHEN MATCHED AND s . price > 1 THEN UPDATE SET ( price , day ) = ( DEFAULT , NULL ) WHEN NOT MATCHED THEN INSERT VALUES ( s . id ) RETURNING *",
                "INSERT INTO sale ( id , day ) VALUES ( 1 , '2024-01-01' ) , ( ? , DEFAULT ) ON CONFLICT DO NOTHING RETURNING id + 1",
                "CREATE TABLE t ( a INT PRIMARY KEY DEFAULT 1 , b NUMERIC ( 3 , 1 ) CHECK ( b > 0 ) REFERENCES sale ON DELETE CASCADE )");
        List<String> words =
                statements.stream().flatMap(sql -> Stream.of(sql.split(" "))).toList();
        Random random = new Random(1);
        int planned = 0;
        for (int round = 0; round < 3000; round++) {
            List<String> tokens = new ArrayList<>(
                    List.of(statements.get(round % statements.size()).split(" ")));
            for (int change = random.nextInt(2); change >= 0; change--) {
                int at = random.nextInt(tokens.size());
                tokens.subList(at, Math.min(tokens.size(), at + random.nextInt(4)))
                        .clear();
                tokens.add(at, random.nextBoolean() ? "" : words.get(random.nextInt(words.size())));
            }
            planned += succeeds(String.join(" ", tokens)) ? 1 : 0;
        }
        assertThat(planned).isPositive();
    }

    private boolean succeeds(String sql) {
        try {
            Statement statement = planner.parse(sql);
            if (statement instanceof Statement.Query query) {
                planner.plan(query, context());
            } else if (statement instanceof Statement.Insert insert) {
                planner.plan(insert, context());
            } else if (statement instanceof Statement.Change change) {
                planner.plan(change, context());
            }
            return true;
        } catch (AsterismException e) {
            assertThat(e.getMessage()).as(sql).hasLineCount(1);
            return false;
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(sql, e);
        }
    }

    private void assertTooComplex(String sql) {
        assertThatThrownBy(() -> plan(sql))
                .isInstanceOfSatisfying(
                        AsterismException.class,
                        failure -> assertThat(failure.state()).isEqualTo(SqlState.STATEMENT_TOO_COMPLEX));
    }

    private Syntax filtered(String condition) {
        return ((Statement.Query) planner.parse("SELECT id FROM sale WHERE " + condition)).syntax();
    }

    private PlannedQuery plan(String sql, TypedValue... values) {
        return planner.plan((Statement.Query) planner.parse(sql), context(values));
    }

    private PlanningContext context(TypedValue... values) {
        return new PlanningContext(snapshot, "public", List.of(values), true, true);
    }
}
