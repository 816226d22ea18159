package dev.asterism.server.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates the Star Schema Benchmark's data with the specification's cardinalities and distributions. One scale factor
 * always gives the same rows, though not those of the reference generator, whose random numbers differ.
 *
 * <p>The specification starts at scale factor 1. Below it the fact table shrinks in proportion, while the dimensions
 * stay large enough to hold every city and brand that its queries ask for.
 */
public final class SsbGenerator {
    private static final LocalDate FIRST_DAY = LocalDate.of(1992, 1, 1);
    private static final int DAYS = 2556;
    private static final int ORDER_DAYS = (int) ChronoUnit.DAYS.between(FIRST_DAY, LocalDate.of(1998, 8, 3));
    private static final int MOST_LINES = 7;
    private static final String ADDRESS_LETTERS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private final int customers;
    private final int suppliers;
    private final int parts;
    private final long orders;

    public SsbGenerator(double scale) {
        customers = (int) Math.max(3_000, 30_000 * scale);
        suppliers = (int) Math.max(2_000, 2_000 * scale);
        parts = scale < 1 ? (int) Math.max(20_000, 200_000 * scale) : 200_000 * (1 + Math.getExponent(scale));
        orders = (long) (1_500_000 * scale);
    }

    /** Writes a table as CSV with a header line and {@code |} between fields. */
    public void write(SsbTable table, Path file) throws IOException {
        SplittableRandom random = new SplittableRandom(table.tableName().hashCode());
        try (DelimitedWriter out = new DelimitedWriter(file)) {
            table.columnNames().forEach(out::field);
            out.endRow();
            switch (table) {
                case CUSTOMER -> writeCustomers(out, random);
                case SUPPLIER -> writeSuppliers(out, random);
                case PART -> writeParts(out, random);
                case DATE -> writeDates(out);
                case LINEORDER -> writeOrders(out, random);
            }
        }
    }

    private void writeCustomers(DelimitedWriter out, SplittableRandom random) throws IOException {
        for (int key = 1; key <= customers; key++) {
            writeBusiness(out, random, "Customer#", key);
            out.field(pick(SsbWords.SEGMENTS, random)).endRow();
        }
    }

    private void writeSuppliers(DelimitedWriter out, SplittableRandom random) throws IOException {
        for (int key = 1; key <= suppliers; key++) {
            writeBusiness(out, random, "Supplier#", key);
            out.endRow();
        }
    }

    /** The columns that customers and suppliers share. A city is nine letters of its nation and a digit. */
    private static void writeBusiness(DelimitedWriter out, SplittableRandom random, String prefix, int key) {
        StringBuilder address = new StringBuilder();
        for (int left = random.nextInt(6, 25); left > 0; left--) {
            address.append(ADDRESS_LETTERS.charAt(random.nextInt(ADDRESS_LETTERS.length())));
        }
        int code = random.nextInt(SsbWords.NATIONS.size());
        SsbWords.Nation nation = SsbWords.NATIONS.get(code);
        String digits = Integer.toString(key);
        out.field(key)
                .field(prefix + "0".repeat(9 - digits.length()) + digits)
                .field(address.toString())
                .field((nation.name() + " ".repeat(9)).substring(0, 9) + random.nextInt(10))
                .field(nation.name())
                .field(nation.region())
                .field((10 + code) + "-" + random.nextInt(100, 1000) + "-" + random.nextInt(100, 1000) + "-"
                        + random.nextInt(1000, 10_000));
    }

    private void writeParts(DelimitedWriter out, SplittableRandom random) throws IOException {
        for (int key = 1; key <= parts; key++) {
            String maker = "MFGR#" + random.nextInt(1, 6);
            String category = maker + random.nextInt(1, 6);
            out.field(key)
                    .field(pick(SsbWords.COLORS, random) + " " + pick(SsbWords.COLORS, random))
                    .field(maker)
                    .field(category)
                    .field(category + random.nextInt(1, 41))
                    .field(pick(SsbWords.COLORS, random))
                    .field(pick(SsbWords.GRADES, random) + " " + pick(SsbWords.FINISHES, random) + " "
                            + pick(SsbWords.METALS, random))
                    .field(random.nextInt(1, 51))
                    .field(pick(SsbWords.CONTAINER_SIZES, random) + " " + pick(SsbWords.CONTAINERS, random))
                    .endRow();
        }
    }

    private static void writeDates(DelimitedWriter out) throws IOException {
        List<DateTimeFormatter> names = Stream.of("MMMM d, uuuu", "EEEE", "MMMM")
                .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US))
                .toList();
        DateTimeFormatter yearMonth = DateTimeFormatter.ofPattern("MMMuuuu", Locale.US);
        for (int number = 0; number < DAYS; number++) {
            LocalDate day = FIRST_DAY.plusDays(number);
            DayOfWeek weekday = day.getDayOfWeek();
            out.field(dateKey(day));
            names.forEach(name -> out.field(name.format(day)));
            out.field(day.getYear())
                    .field(dateKey(day) / 100)
                    .field(yearMonth.format(day))
                    .field(weekday.getValue() % 7 + 1)
                    .field(day.getDayOfMonth())
                    .field(day.getDayOfYear())
                    .field(day.getMonthValue())
                    .field(day.getDayOfYear() / 7 + 1)
                    .field(SsbWords.SEASONS.get(day.getMonthValue() - 1))
                    .field(weekday == DayOfWeek.SATURDAY)
                    .field(day.getDayOfMonth() == day.lengthOfMonth())
                    .field(SsbWords.HOLIDAYS.contains(dateKey(day) % 10_000))
                    .field(weekday != DayOfWeek.SATURDAY && weekday != DayOfWeek.SUNDAY)
                    .endRow();
        }
    }

    /** One line of an order. Money is in cents; discount and tax are percentages. */
    private record Line(int part, int quantity, int discount, int tax) {
        int unitPrice() {
            return 90_000 + (part / 10) % 20_001 + 100 * (part % 1000);
        }

        int extendedPrice() {
            return quantity * unitPrice();
        }

        int revenue() {
            return extendedPrice() * (100 - discount) / 100;
        }
    }

    private void writeOrders(DelimitedWriter out, SplittableRandom random) throws IOException {
        int[] dateKeys = IntStream.range(0, DAYS)
                .map(number -> dateKey(FIRST_DAY.plusDays(number)))
                .toArray();
        Line[] lines = new Line[MOST_LINES];
        for (long order = 1; order <= orders; order++) {
            // Eight of every 32 order keys are used, and every third customer never orders.
            long key = order / 8 * 32 + order % 8;
            int buyer = random.nextInt(customers - customers / 3);
            int customer = buyer + buyer / 2 + 1;
            int day = random.nextInt(ORDER_DAYS);
            String priority = pick(SsbWords.PRIORITIES, random);
            int lineCount = 1 + random.nextInt(MOST_LINES);
            int total = 0;
            for (int i = 0; i < lineCount; i++) {
                lines[i] = new Line(
                        1 + random.nextInt(parts), 1 + random.nextInt(50), random.nextInt(11), random.nextInt(9));
                total += lines[i].revenue() * (100 + lines[i].tax()) / 100;
            }
            for (int i = 0; i < lineCount; i++) {
                Line line = lines[i];
                out.field(key)
                        .field(i + 1)
                        .field(customer)
                        .field(line.part())
                        .field(1 + random.nextInt(suppliers))
                        .field(dateKeys[day])
                        .field(priority)
                        .field(0)
                        .field(line.quantity())
                        .field(line.extendedPrice())
                        .field(total)
                        .field(line.discount())
                        .field(line.revenue())
                        .field(6 * line.unitPrice() / 10)
                        .field(line.tax())
                        .field(dateKeys[day + random.nextInt(30, 91)])
                        .field(pick(SsbWords.SHIP_MODES, random))
                        .endRow();
            }
        }
    }

    private static int dateKey(LocalDate day) {
        return day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth();
    }

    private static String pick(List<String> words, SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }
}
