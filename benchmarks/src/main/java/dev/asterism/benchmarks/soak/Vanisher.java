package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;

/** Connects, writes a sale that would spoil the sums, opens a result, and drops off the network without a word. */
final class Vanisher implements Actor {
    private static final long IDS_PER_CLIENT = 1L << 40;

    private final SoakedServer server;
    private final Relay relay;
    private final Shop shop;
    private long id;

    Vanisher(SoakedServer server, Shop shop, int number) throws IOException {
        this.server = server;
        this.relay = new Relay(server.port());
        this.shop = shop;
        this.id = -(number + 1) * IDS_PER_CLIENT;
    }

    @Override
    public void act(SplittableRandom random) throws SQLException {
        relay.setSevered(false);
        Connection connection = server.connect(relay.port());
        try {
            connection.setAutoCommit(false);
            Statement statement = connection.createStatement();
            long like = random.nextInt(shop.rows());
            statement.execute("INSERT INTO sale VALUES (%d, %d, %d, 1, 0)"
                    .formatted(id++, Shop.customer(like), Shop.product(like)));
            WrongAnswer.unlessEqual(
                    true, statement.executeQuery("SELECT * FROM sale").next(), "whether there is a sale");
        } finally {
            relay.setSevered(true);
            connection.abort(Runnable::run);
        }
    }

    @Override
    public void close() throws IOException {
        relay.close();
    }
}
