package dev.asterism.compat.rollup;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small snowflake of sales, with or without keys, and random changes to it. */
final class Sales {
    static final List<String> TABLES = List.of("region", "shop", "item", "sale");

    private final Random random;
    private final boolean hasKeys;
    private final boolean hasNulls;
    private int lastSale;

    Sales(Random random) {
        this.random = random;
        this.hasKeys = random.nextInt(4) > 0;
        this.hasNulls = random.nextBoolean();
    }

    /** Without keys, dimensions have repeated keys and facts have dangling ones. H2 gets none. */
    List<String> definitions(boolean forAsterism) {
        boolean keys = forAsterism && hasKeys;
        String key = keys ? " PRIMARY KEY" : "";
        String reference = keys ? " REFERENCES %s ON DELETE " + (hasNulls ? "SET NULL" : "CASCADE") : "";
        String parent = (hasNulls ? "" : " NOT NULL") + reference;
        return List.of(
                "CREATE TABLE region (id INTEGER%s, name VARCHAR(9))".formatted(key),
                "CREATE TABLE shop (id INTEGER%s, region_id INTEGER%s, floors INTEGER, city VARCHAR(9))"
                        .formatted(key, parent.formatted("region")),
                "CREATE TABLE item (code VARCHAR(9)%s, kind INTEGER, price DECIMAL(6, 2))".formatted(key),
                ("CREATE TABLE sale (id INTEGER%s, shop_id INTEGER%s, pickup_id INTEGER, code VARCHAR(9)%s, earlier_id INTEGER,"
                                + " sold TIMESTAMP, due DATE, units INTEGER NOT NULL, amount DECIMAL(10, 2), weight DOUBLE, note VARCHAR(9), rate %s)")
                        .formatted(
                                key,
                                parent.formatted("shop"),
                                parent.formatted("item"),
                                forAsterism ? "NUMERIC" : "DECIMAL(9, 3)"));
    }

    List<String> firstRows() {
        List<String> statements = new ArrayList<>();
        IntStream.range(0, 3).forEach(id -> statements.add(region(id)));
        IntStream.range(0, 6).forEach(id -> statements.add(shop(id)));
        IntStream.range(0, 5).forEach(id -> statements.add(item(id)));
        IntStream.range(0, 8).forEach(batch -> statements.add(sales(random.nextInt(12) + 1)));
        return statements;
    }

    /** A statement that changes rows. It may break a key. */
    String change() {
        int some = random.nextInt(lastSale + 1);
        return switch (random.nextInt(24)) {
            case 0, 1, 2, 3 -> sales(random.nextInt(3) + 1);
            case 4 -> sales(40);
            case 5, 6, 7 -> "DELETE FROM sale WHERE id BETWEEN %d AND %d".formatted(some, some + random.nextInt(3));
            case 8 -> "DELETE FROM sale WHERE units = " + random.nextInt(5);
            case 9, 10 -> "UPDATE sale SET amount = %s, weight = %s WHERE id = %d".formatted(amount(), weight(), some);
            case 11 ->
                "UPDATE sale SET shop_id = %d, note = %s WHERE id %% 9 = %d"
                        .formatted(random.nextInt(6), text(), some % 9);
            case 12, 13 -> "UPDATE shop SET city = %s WHERE id = %d".formatted(text(), random.nextInt(7));
            case 14 ->
                "UPDATE shop SET region_id = %d, floors = %s WHERE id = %d"
                        .formatted(random.nextInt(3), number(4), random.nextInt(7));
            case 15 -> "UPDATE region SET name = %s WHERE id = %d".formatted(text(), random.nextInt(3));
            case 16 ->
                "UPDATE item SET kind = %s, price = %s WHERE code = 'i%d'"
                        .formatted(number(3), amount(), random.nextInt(5));
            case 17 -> "DELETE FROM shop WHERE id = " + (3 + random.nextInt(4));
            case 18 -> "DELETE FROM item WHERE code = 'i%d'".formatted(3 + random.nextInt(3));
            case 19, 20 -> shop(3 + random.nextInt(4));
            case 21 -> random.nextBoolean() ? item(3 + random.nextInt(3)) : region(random.nextInt(4));
            case 22 ->
                ("MERGE INTO sale USING (VALUES (%d), (%d)) AS v (id) ON sale.id = v.id WHEN MATCHED THEN UPDATE SET units = units + 1"
                                + " WHEN NOT MATCHED THEN INSERT (id, shop_id, code, units) VALUES (v.id, 0, 'i0', 1)")
                        .formatted(some, ++lastSale);
            default -> random.nextInt(6) == 0 ? "TRUNCATE sale" : sales(10);
        };
    }

    private String region(int id) {
        return "INSERT INTO region VALUES (%d, %s)".formatted(id, text());
    }

    private String shop(int id) {
        return "INSERT INTO shop VALUES (%d, %s, %s, %s)"
                .formatted(id, key(Integer.toString(random.nextInt(hasKeys ? 3 : 4))), number(4), text());
    }

    private String item(int id) {
        return "INSERT INTO item VALUES ('i%d', %s, %s)".formatted(id, number(3), amount());
    }

    private String sales(int count) {
        return "INSERT INTO sale VALUES "
                + Stream.generate(this::sale).limit(count).collect(Collectors.joining(", "));
    }

    private String sale() {
        // The first three of each dimension are never deleted.
        int spread = hasKeys && lastSale > 60 && random.nextInt(8) > 0 ? 3 : hasKeys ? 5 : 7;
        return "(%d, %s, %s, %s, %s, %s, %s, %d, %s, %s, %s, %s)"
                .formatted(
                        ++lastSale,
                        key(Integer.toString(random.nextInt(spread))),
                        number(8),
                        key("'i" + random.nextInt(spread) + "'"),
                        number(lastSale),
                        orNull("TIMESTAMP '%s %02d:30:00'".formatted(date(), random.nextInt(24))),
                        orNull("DATE '%s'".formatted(date())),
                        random.nextInt(5),
                        amount(),
                        weight(),
                        text(),
                        rate());
    }

    private LocalDate date() {
        return LocalDate.of(2023, 12, 27).plusDays(random.nextInt(8) + 30L * random.nextInt(3));
    }

    private String key(String value) {
        return hasNulls ? orNull(value) : value;
    }

    private String number(int bound) {
        return orNull(Integer.toString(random.nextInt(bound)));
    }

    private String amount() {
        return orNull(BigDecimal.valueOf(random.nextInt(4000) - 500, 2).toString());
    }

    /** Most have one digit after the point. */
    private String rate() {
        return orNull(BigDecimal.valueOf(random.nextInt(90), random.nextInt(3) > 0 ? 1 : random.nextInt(4))
                .toPlainString());
    }

    private String weight() {
        return orNull(Double.toString(1000 + random.nextInt(64) / 8.0));
    }

    private String text() {
        return orNull("'" + (char) ('a' + random.nextInt(3)) + "'");
    }

    private String orNull(String value) {
        return random.nextInt(7) == 0 ? "NULL" : value;
    }
}
