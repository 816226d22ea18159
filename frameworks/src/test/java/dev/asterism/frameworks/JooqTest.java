package dev.asterism.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.JSONB;
import org.jooq.Named;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.Schema;
import org.jooq.Table;
import org.jooq.UniqueKey;
import org.jooq.exception.IntegrityConstraintViolationException;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** jOOQ has no service for dialects, so a program names PostgreSQL's. */
class JooqTest extends EmbeddedAndServed {
    private static final Table<Record> SHOP = DSL.table(DSL.name("shop"));
    private static final Table<Record> SALE = DSL.table(DSL.name("sale"));
    private static final Field<Integer> ID = field("id", SQLDataType.INTEGER.identity(true));
    private static final Field<String> TOWN =
            field("town", SQLDataType.VARCHAR(20).notNull());
    private static final Field<Integer> SHOP_ID = field("shop_id", SQLDataType.INTEGER);
    private static final Map<Field<?>, Object> VALUES = Map.ofEntries(
            Map.entry(field("paid", SQLDataType.BOOLEAN), true),
            Map.entry(field("units", SQLDataType.BIGINT), 3L),
            Map.entry(field("weight", SQLDataType.DOUBLE), 0.1),
            Map.entry(field("price", SQLDataType.NUMERIC(9, 2)), new BigDecimal("1.50")),
            Map.entry(field("due", SQLDataType.LOCALDATE), LocalDate.of(2024, 2, 29)),
            Map.entry(field("opened", SQLDataType.LOCALTIME), LocalTime.of(9, 30)),
            Map.entry(field("printed", SQLDataType.LOCALDATETIME), LocalDateTime.of(2024, 1, 2, 3, 4, 5, 6000)),
            Map.entry(field("sold", SQLDataType.INSTANT), Instant.parse("2024-03-10T07:30:00.000001Z")),
            Map.entry(field("token", SQLDataType.UUID), new UUID(1, 2)),
            Map.entry(field("scan", SQLDataType.BLOB), new byte[] {0, -1}),
            Map.entry(field("extra", SQLDataType.JSONB), JSONB.valueOf("{\"a\": 1}")),
            Map.entry(field("tags", SQLDataType.VARCHAR.array()), new String[] {"a", "b,c"}));

    private DSLContext sql;

    private static <T> Field<T> field(String name, DataType<T> type) {
        return DSL.field(DSL.name(name), type);
    }

    @BeforeEach
    void createTables() {
        sql = DSL.using(connection, SQLDialect.POSTGRES);
        sql.createTableIfNotExists(SHOP)
                .columns(ID, TOWN)
                .primaryKey(ID)
                .unique(TOWN)
                .execute();
        sql.createTable(SALE)
                .columns(SHOP_ID)
                .columns(VALUES.keySet())
                .constraint(DSL.constraint("sold_in").foreignKey(SHOP_ID).references(SHOP, ID))
                .execute();
    }

    @Test
    void metaDescribesTheSchema() {
        sql.createIndex("by_shop").on(SALE, SHOP_ID).execute();
        sql.createSequence("ticket").startWith(10).execute();
        sql.createView("towns").as(DSL.select(TOWN).from(SHOP)).execute();
        Schema schema = sql.meta().getSchemas("public").get(0);
        assertThat(sql.meta().getTables()).extracting(Table::getName).contains("shop", "sale", "towns");

        Table<?> shop = schema.getTable("shop");
        assertThat(shop.getIdentity().getField().getName()).isEqualTo("id");
        assertThat(shop.getPrimaryKey().getFields()).extracting(Field::getName).containsExactly("id");
        assertThat(shop.getUniqueKeys())
                .flatExtracting(UniqueKey::getFields)
                .extracting(Field::getName)
                .containsExactly("town");
        assertThat(shop.field("town").getDataType().length()).isEqualTo(20);
        Table<?> sale = schema.getTable("sale");
        assertThat(sale.getReferencesTo(shop)).extracting(Named::getName).containsExactly("sold_in");
        assertThat(sale.getIndexes()).extracting(Named::getName).containsExactly("by_shop");
        assertThat(sale.fields()).hasSize(VALUES.size() + 1).noneMatch(field -> field.getType() == Object.class);
        assertThat(schema.getSequences()).extracting(Named::getName).containsExactly("ticket");
        assertThat(schema.getTable("towns").getOptions().source()).contains("shop");
    }

    @Test
    void readsAndWrites() {
        int ayr = sql.insertInto(SHOP).set(TOWN, "Ayr").returningResult(ID).fetchSingle(ID);
        sql.insertInto(SHOP, TOWN)
                .values("Ayr")
                .values("Bath")
                .onConflict(TOWN)
                .doNothing()
                .execute();
        sql.insertInto(SALE).set(VALUES).set(SHOP_ID, ayr).execute();
        Record stored = sql.select(VALUES.keySet()).from(SALE).fetchSingle();
        VALUES.forEach((field, value) ->
                assertThat((Object) stored.get(field)).as(field.getName()).isEqualTo(value));

        sql.transaction(inner -> inner.dsl()
                .update(SHOP)
                .set(TOWN, DSL.upper(TOWN))
                .where(ID.eq(ayr))
                .execute());
        Field<List<Integer>> sales = DSL.multiset(DSL.select(SHOP_ID).from(SALE).where(SHOP_ID.eq(ID)))
                .convertFrom(rows -> rows.getValues(SHOP_ID));
        assertThat(sql.select(TOWN, sales).from(SHOP).orderBy(TOWN).limit(5).fetchMap(TOWN, sales))
                .isEqualTo(Map.of("AYR", List.of(ayr), "Bath", List.of()));
        assertThatThrownBy(sql.deleteFrom(SHOP)::execute).isInstanceOf(IntegrityConstraintViolationException.class);
    }
}
