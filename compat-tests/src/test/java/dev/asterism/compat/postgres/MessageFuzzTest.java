package dev.asterism.compat.postgres;

import static dev.asterism.compat.postgres.WireClient.body;
import static dev.asterism.compat.postgres.WireClient.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Damages valid conversations at random. Each must end in answers or clear errors, and leave nothing behind. */
@Timeout(600)
class MessageFuzzTest {
    private static final long SEED = Long.getLong("fuzz.seed", 21);
    private static final int[] OIDS = {
        16, 17, 20, 21, 23, 25, 26, 114, 700, 701, 1007, 1009, 1082, 1083, 1114, 1184, 1186, 1231, 1700, 2950, 3802
    };
    private static final int[] EXTREMES = {
        -2, -1, 0, 1, 3, 4, 0x7FFF, 0xFFFF, 1 << 24, Integer.MAX_VALUE, Integer.MIN_VALUE
    };

    private final Random random = new Random(SEED);
    private final Set<String> seen = new TreeSet<>();

    @Test
    void aFewConversations() throws Exception {
        fuzz(400);
    }

    @Test
    @Tag("long")
    void manyConversations() throws Exception {
        fuzz(25_000);
    }

    private void fuzz(int rounds) throws Exception {
        ServerOptions options = new ServerOptions("127.0.0.1", 0, Set.of(), Duration.ofMinutes(1), 1 << 16);
        List<List<String>> samples = MessagesSuite.samples();
        try (LocalServer local = LocalServer.start(options);
                Connection check = local.connect()) {
            Sql.run(check, "CREATE TABLE t (id INTEGER, name VARCHAR)");
            for (int round = 0; round < rounds; round++) {
                List<byte[]> messages = conversation(samples.get(random.nextInt(samples.size())));
                for (int damages = 1 + random.nextInt(3); damages > 0; damages--) {
                    damage(messages);
                }
                converse(local.server().port(), messages, round);
            }
            Sql.await(() -> local.database().activity().sessions().count() == 1);
            assertThat(Sql.value(check, "SELECT count(*) > 0 FROM t"))
                    .as("rows loaded, after %s", seen)
                    .isEqualTo("true");
        }
        assertThat(seen)
                .contains("D", "d", "s", "E 08P01", "E 08P01 FATAL", "E 22021", "E 22P03", "E 22P04", "E 54000");
    }

    private void converse(int port, List<byte[]> messages, int round) throws IOException {
        try (WireClient client = new WireClient(port)) {
            client.raw(messages.toArray()).finish();
            for (String reply = client.reply(); !reply.equals("closed"); reply = client.reply()) {
                assertThat(reply)
                        .as("round %d of seed %d", round, SEED)
                        .doesNotStartWith("E XX")
                        .doesNotStartWith("E 53");
                seen.add(reply.startsWith("E") ? reply : reply.substring(0, 1));
            }
        } catch (SocketException reset) {
            // A server that hangs up on unread bytes resets the socket, perhaps before its last error is read.
            seen.add("reset");
        }
    }

    private List<byte[]> conversation(List<String> sample) {
        byte[] binary = sized(HexFormat.of().parseHex(sample.get(2)));
        int oid = random.nextBoolean() ? 0 : OIDS[random.nextInt(OIDS.length)];
        byte[] startup = body(WireClient.VERSION, "user", "fuzz", "options", "-c statement_timeout=9s", "");
        byte[] rows = body(
                "PGCOPY\n".getBytes(StandardCharsets.UTF_8),
                (char) 0xFF,
                "\r\n",
                0,
                0,
                (short) 2,
                4,
                7,
                sized("x"),
                (short) -1);
        return new ArrayList<>(List.of(
                body(startup.length + 4, startup),
                message('P', "s", "SELECT $1::" + sample.get(0) + " FROM generate_series(1, 3)", (short) 1, oid),
                message('D', 'S', "s"),
                message('B', "p", "s", (short) 1, (short) 1, (short) 1, binary, (short) 1, (short) 1),
                message('D', 'P', "p"),
                message('E', "p", 2),
                message('H'),
                message('B', "", "s", (short) 0, (short) 1, sized(sample.get(1)), (short) 0),
                message('E', "", 0),
                message('C', 'P', "p"),
                message('S'),
                message('Q', "BEGIN; COPY t FROM STDIN BINARY; COPY (SELECT * FROM t LIMIT 2) TO STDOUT CSV; COMMIT"),
                message('d', (Object) rows),
                message('c'),
                message('X')));
    }

    private static byte[] message(char type, Object... fields) {
        byte[] body = body(fields);
        return body(type, body.length + 4, body);
    }

    private void damage(List<byte[]> messages) {
        int place = random.nextInt(messages.size());
        byte[] message = messages.get(place).clone();
        int at = random.nextInt(message.length);
        messages.set(place, message);
        switch (random.nextInt(7)) {
            case 0 -> message[at] = (byte) random.nextInt();
            case 1 -> message[at] ^= (byte) (1 << random.nextInt(8));
            case 2 ->
                ByteBuffer.wrap(message)
                        .putInt(Math.min(at, message.length - 4), EXTREMES[random.nextInt(EXTREMES.length)]);
            case 3 -> {
                // The length stays true, so that the damage reaches the reader of the body.
                byte[] resized = Arrays.copyOf(message, Math.max(5, at + random.nextInt(4)));
                ByteBuffer.wrap(resized).putInt(place == 0 ? 0 : 1, resized.length - (place == 0 ? 0 : 1));
                messages.set(place, resized);
            }
            case 4 -> Collections.swap(messages, Math.max(1, place), 1 + random.nextInt(messages.size() - 1));
            case 5 -> messages.add(Math.max(1, place), messages.get(1 + random.nextInt(messages.size() - 1)));
            default -> messages.remove(Math.max(1, place));
        }
        // A first byte other than zero would be HTTP's.
        messages.get(0)[0] = 0;
    }
}
