package dev.asterism.benchmarks.wire;

import dev.asterism.engine.access.SecretFiles;
import dev.asterism.server.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Each server runs in a JVM of its own, and this one is the client. */
@Command(
        name = "wire",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description =
                "Times fetching and small queries over loopback, beside Avatica's driver and H2's TCP server, or beside PostgreSQL.")
public final class WireBenchmark implements Callable<Integer> {
    private static final String SERVER_HEAP = "-Xmx2g";
    /** About the rows of one of our frames, where the peers' default is 100. */
    private static final int PEER_FETCH_SIZE = 2000;

    private static final int QUERIES_IN_A_TURN = 2000;

    private record Client(String name, Connection connection, int fetchSize) {}

    @Option(names = "--rows", description = "Rows of the table that is fetched.")
    private int rows = 1_000_000;

    @Option(names = "--runs", description = "Timed fetches by each driver, after one that warms up; 0 for none.")
    private int runs = 3;

    @Option(names = "--turns", description = "Timed turns of 2,000 small queries, after twice as many that warm up.")
    private int turns = 20;

    @Option(names = "--stream", description = "Rows to stream through a client with a 128 MB heap; 0 for none.")
    private long streamed = 50_000_000;

    @Option(
            names = "--postgresql",
            paramLabel = "URL",
            description =
                    "Instead, race the PostgreSQL server of this JDBC URL, with its driver for both. Its table mixed is made and dropped.")
    private @Nullable String postgresql;

    @Override
    public Integer call() throws IOException, SQLException {
        // Avatica's driver shifts dates by the offset of another day, and the checksums must agree.
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        Path folder = Files.createTempDirectory("asterism-wire");
        try (JavaProcess asterism = new JavaProcess(
                        SERVER_HEAP, Main.class.getName(), "serve", "--data", folder.toString(), "--port", "0");
                JavaProcess h2 = new JavaProcess(
                        SERVER_HEAP,
                        "-Dh2.bindAddress=127.0.0.1",
                        "org.h2.tools.Server",
                        "-tcp",
                        "-tcpPort",
                        "0",
                        "-ifNotExists")) {
            String address = asterism.await("jdbc:asterism://(\\S+)");
            String password =
                    Files.readString(folder.resolve(SecretFiles.ADMIN_PASSWORD)).strip();
            if (postgresql != null) {
                racePostgresql(address, password, postgresql);
                return 0;
            }
            if (runs > 0 || turns > 0) {
                race(address, password, h2.await("tcp://\\S+:(\\d+)"));
            }
            Stopping.report("jdbc:asterism://" + address);
            if (streamed > 0) {
                try (JavaProcess client = new JavaProcess(
                        "-Xmx128m", MixedRows.class.getName(), "jdbc:asterism://" + address, Long.toString(streamed))) {
                    System.out.println(client.await("(Streamed .*)"));
                }
            }
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        return 0;
    }

    private void race(String address, String password, String h2Port) throws SQLException {
        try (Connection ours = DriverManager.getConnection("jdbc:asterism://" + address);
                Connection avatica = DriverManager.getConnection(
                        "jdbc:avatica:remote:url=http://" + address + ";serialization=protobuf", "admin", password);
                Connection h2 = DriverManager.getConnection(
                        "jdbc:h2:tcp://127.0.0.1:" + h2Port + "/mem:wire;LAZY_QUERY_EXECUTION=TRUE",
                        "sa",
                        UUID.randomUUID().toString())) {
            fill(ours, "generate_series");
            fill(h2, "system_range");
            Client asterism = new Client("Asterism", ours, 0);
            Client other = new Client("H2", h2, PEER_FETCH_SIZE);
            if (runs > 0) {
                fetch(List.of(asterism, new Client("Avatica's driver", avatica, PEER_FETCH_SIZE), other));
            }
            if (turns > 0) {
                lookUp(List.of(asterism, other));
            }
        }
    }

    private void racePostgresql(String address, String password, String url) throws SQLException, IOException {
        try (Connection ours =
                        DriverManager.getConnection("jdbc:postgresql://" + address + "/asterism", "admin", password);
                Connection theirs = DriverManager.getConnection(url)) {
            fill(ours, "generate_series");
            fill(theirs, "generate_series");
            List<Client> clients = List.of(new Client("Asterism", ours, 0), new Client("PostgreSQL", theirs, 0));
            try {
                execute(theirs, "VACUUM ANALYZE mixed");
                if (runs > 0) {
                    fetch(clients);
                    copy(clients, "text");
                    copy(clients, "csv");
                }
                if (turns > 0) {
                    lookUp(clients);
                }
            } finally {
                execute(theirs, "DROP TABLE mixed");
            }
        }
    }

    /** Loads the same bytes into a new table without keys. */
    private void copy(List<Client> clients, String format) throws SQLException, IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        copier(clients.get(1)).copyOut("COPY mixed TO STDOUT (FORMAT " + format + ")", written);
        byte[] content = written.toByteArray();
        double[][] millis = new double[clients.size()][runs];
        Set<Long> checksums = new HashSet<>();
        for (int run = -1; run < runs; run++) {
            for (int index = 0; index < clients.size(); index++) {
                Client client = clients.get(index);
                execute(client.connection(), "CREATE TABLE mixed_copy (LIKE mixed)");
                long start = System.nanoTime();
                copier(client)
                        .copyIn(
                                "COPY mixed_copy FROM STDIN (FORMAT " + format + ")",
                                new ByteArrayInputStream(content));
                millis[index][Math.max(0, run)] = (System.nanoTime() - start) / 1e6;
                if (run < 0) {
                    checksums.add(MixedRows.read(client.connection(), "SELECT * FROM mixed_copy", 0)
                            .checksum());
                }
                execute(client.connection(), "DROP TABLE mixed_copy");
            }
        }
        requireAgreement(checksums);
        report("COPY of %,d rows FROM STDIN, as %s".formatted(rows, format), "ms", clients, millis);
    }

    private static CopyManager copier(Client client) throws SQLException {
        return client.connection().unwrap(PGConnection.class).getCopyAPI();
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private void fill(Connection connection, String series) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE mixed (id BIGINT PRIMARY KEY, amount INTEGER, ratio DOUBLE PRECISION,"
                    + " price DECIMAL(12, 2), name VARCHAR, born DATE, seen TIMESTAMP, active BOOLEAN)");
            statement.execute("INSERT INTO mixed " + MixedRows.query(series, rows));
        }
    }

    private void fetch(List<Client> clients) throws SQLException {
        double[][] millis = new double[clients.size()][runs];
        Set<Long> checksums = new HashSet<>();
        for (int run = -1; run < runs; run++) {
            for (int index = 0; index < clients.size(); index++) {
                Client client = clients.get(index);
                MixedRows.Reading reading =
                        MixedRows.read(client.connection(), "SELECT * FROM mixed", client.fetchSize());
                checksums.add(reading.checksum());
                millis[index][Math.max(0, run)] = reading.millis();
            }
        }
        requireAgreement(checksums);
        report("Fetching %,d rows".formatted(rows), "ms", clients, millis);
    }

    /** The clients take turns, so that both meet the same machine. */
    private void lookUp(List<Client> clients) throws SQLException {
        double[][] micros = new double[clients.size()][turns * QUERIES_IN_A_TURN];
        for (int turn = -2 * turns; turn < turns; turn++) {
            Set<Long> checksums = new HashSet<>();
            for (int index = 0; index < clients.size(); index++) {
                checksums.add(lookUp(clients.get(index), turn, micros[index]));
            }
            requireAgreement(checksums);
        }
        report("A prepared query of one row by its key", "us", clients, micros);
    }

    private long lookUp(Client client, int turn, double[] micros) throws SQLException {
        SplittableRandom keys = new SplittableRandom(turn);
        long checksum = 0;
        try (PreparedStatement query = client.connection().prepareStatement("SELECT * FROM mixed WHERE id = ?")) {
            for (int done = 0; done < QUERIES_IN_A_TURN; done++) {
                long start = System.nanoTime();
                query.setLong(1, keys.nextInt(rows) + 1L);
                try (ResultSet result = query.executeQuery()) {
                    while (result.next()) {
                        checksum += MixedRows.checksum(result);
                    }
                }
                micros[Math.max(0, turn) * QUERIES_IN_A_TURN + done] = (System.nanoTime() - start) / 1e3;
            }
        }
        return checksum;
    }

    private static void requireAgreement(Set<Long> checksums) throws SQLException {
        if (checksums.size() != 1) {
            throw new SQLException("The drivers read different values: their checksums are " + checksums);
        }
    }

    private static void report(String title, String unit, List<Client> clients, double[][] times) {
        System.out.println(title + ", median:");
        for (int index = 0; index < clients.size(); index++) {
            System.out.printf(
                    Locale.ROOT,
                    "  %-17s %9.1f %s  %6.2f x Asterism's%n",
                    clients.get(index).name(),
                    median(times[index]),
                    unit,
                    median(times[index]) / median(times[0]));
        }
    }

    private static double median(double[] times) {
        double[] sorted = Arrays.stream(times).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
