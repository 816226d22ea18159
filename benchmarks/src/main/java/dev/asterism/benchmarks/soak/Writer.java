package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Each of its transactions replaces its pair of sales that cancel each other, and revises one of its share of the loaded
 * sales. Its sockets are dropped now and then, which must neither double a write nor lose one.
 */
final class Writer implements Actor {
    private static final int MOST_WRITERS = 64;
    private static final int SALES_REVISED = 500;
    private static final int TURNS_PER_DROP = 20;
    private static final int TURNS_PER_ROLLBACK = 10;
    private static final long IDS_PER_WRITER = 1L << 40;

    private final Relay relay;
    private final Connection connection;
    private final int number;
    private final long stride;
    private final long[] revisions = new long[SALES_REVISED];
    /** The first id of the pair that is in the table, if the first commit has been. */
    private long pair;

    private boolean hasPair;

    Writer(SoakedServer server, Shop shop, int number) throws IOException, SQLException {
        this.relay = new Relay(server.port());
        this.connection = server.connect(relay.port());
        this.number = number;
        this.stride = shop.rows() / SALES_REVISED / MOST_WRITERS * (long) MOST_WRITERS;
        this.pair = (number + 1) * IDS_PER_WRITER;
        connection.setAutoCommit(false);
    }

    @Override
    public void act(SplittableRandom random) throws SQLException {
        boolean committed = false;
        if (random.nextInt(TURNS_PER_DROP) == 0) {
            relay.dropReply(1 + random.nextInt(5));
        }
        try {
            int slot = random.nextInt(SALES_REVISED);
            long sale = slot * stride + number;
            long amount = random.nextLong(1, 1000);
            deletePair();
            // Apart, so that a reader who saw part of a transaction would get a wrong sum.
            change(
                    1,
                    "INSERT INTO sale VALUES (?, ?, ?, ?, 0)",
                    pair + 2,
                    Shop.customer(sale),
                    Shop.product(sale),
                    amount);
            change(
                    1,
                    "INSERT INTO sale VALUES (?, ?, ?, ?, 0)",
                    pair + 3,
                    Shop.customer(sale),
                    Shop.product(sale),
                    -amount);
            change(1, "UPDATE sale SET revision = revision + 1 WHERE id = ? AND revision = ?", sale, revisions[slot]);
            if (random.nextInt(TURNS_PER_ROLLBACK) != 0) {
                connection.commit();
                committed = true;
                revisions[slot]++;
                pair += 2;
                hasPair = true;
            }
        } finally {
            if (!committed) {
                connection.rollback();
            }
        }
    }

    private void deletePair() throws SQLException {
        change(hasPair ? 2 : 0, "DELETE FROM sale WHERE id IN (?, ?)", pair, pair + 1);
    }

    private void change(int expectedRows, String sql, long... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) {
                statement.setLong(index + 1, values[index]);
            }
            WrongAnswer.unlessEqual(expectedRows, statement.executeUpdate(), sql);
        }
    }

    @Override
    public void close() throws SQLException, IOException {
        try (relay;
                connection;
                Statement statement = connection.createStatement()) {
            deletePair();
            connection.commit();
            WrongAnswer.unlessEqual(
                    List.of(List.of(Arrays.stream(revisions).sum())),
                    Shop.numbers(statement.executeQuery(
                            "SELECT sum(revision) FROM sale WHERE id % " + MOST_WRITERS + " = " + number)),
                    "the count of writer " + number + "'s commits");
        }
    }
}
