package dev.asterism.benchmarks.soak;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;

/** The clients that only read. */
final class Readers {
    private static final int RANGE_ROWS = 100_000;
    private static final int ROWS_BETWEEN_NAPS = 20_000;
    private static final long NAP_MILLIS = 200;

    private interface Read {
        void run(SplittableRandom random) throws SQLException, InterruptedException;
    }

    private record Reader(Connection connection, Read read) implements Actor {
        @Override
        public void act(SplittableRandom random) throws SQLException, InterruptedException {
            read.run(random);
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }

    private Readers() {}

    static Actor ofPoints(Connection connection, Shop shop) throws SQLException {
        PreparedStatement query =
                connection.prepareStatement("SELECT customer, product, amount FROM sale WHERE id = ?");
        return new Reader(connection, random -> {
            long id = random.nextInt(shop.rows());
            query.setLong(1, id);
            WrongAnswer.unlessEqual(
                    List.of(List.of(Shop.customer(id), Shop.product(id), Shop.amount(id))),
                    Shop.numbers(query.executeQuery()),
                    "sale " + id);
        });
    }

    static Actor ofStars(Connection connection, Shop shop) {
        return new Reader(connection, random -> {
            int region = random.nextInt(Shop.REGIONS);
            int categories = 1 + random.nextInt(Shop.CATEGORIES);
            try (Statement statement = connection.createStatement()) {
                shop.checkStar(statement.executeQuery(Shop.starQuery(region, categories)), region, categories);
            }
        });
    }

    /** Dawdles over a long result. Half of its queries are sorted within too little memory, and so spill. */
    static Actor ofRanges(Connection connection, Shop shop) {
        return new Reader(connection, random -> {
            long first = random.nextInt(shop.rows() - RANGE_ROWS);
            boolean sorted = random.nextBoolean();
            BitSet seen = new BitSet();
            long lastAmount = 0;
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET memory_limit = '2m'");
                ResultSet result = statement.executeQuery("SELECT id, amount FROM sale WHERE id >= %d AND id < %d%s"
                        .formatted(first, first + RANGE_ROWS, sorted ? " ORDER BY amount" : ""));
                for (int row = 1; result.next(); row++) {
                    long id = result.getLong(1);
                    long amount = result.getLong(2);
                    if (amount != Shop.amount(id) || seen.get((int) (id - first)) || (sorted && amount < lastAmount)) {
                        throw new WrongAnswer("sale " + id + " is wrong, repeated or out of order in a range");
                    }
                    seen.set((int) (id - first));
                    lastAmount = amount;
                    if (row % ROWS_BETWEEN_NAPS == 0) {
                        Thread.sleep(NAP_MILLIS);
                    }
                }
            }
            WrongAnswer.unlessEqual(RANGE_ROWS, seen.nextClearBit(0), "the length of the range from " + first);
        });
    }
}
