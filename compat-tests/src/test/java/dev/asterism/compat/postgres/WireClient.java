package dev.asterism.compat.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Speaks PostgreSQL's protocol by hand to a loopback port, and tells each reply in a few words, such as {@code Z I}. */
final class WireClient implements AutoCloseable {
    static final int VERSION = 3 << 16;

    private final Socket socket;
    private final DataInputStream in;
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private final Map<String, String> settings = new HashMap<>();
    private byte[] cancelKey = new byte[0];

    WireClient(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(30_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** To a server that asks for no login. */
    static WireClient open(int port) throws IOException {
        return open(port, "anybody", "", "asterism");
    }

    static WireClient open(int port, String user, String password, String database) throws IOException {
        WireClient client = new WireClient(port);
        client.untyped(VERSION, "user", user, "database", database, "TimeZone", "UTC", "");
        ByteBuffer request = client.authenticationRequest();
        if (request.getInt() != 0) {
            client.prove(password);
        }
        assertThat(client.replies()).endsWith("Z I");
        return client;
    }

    private void prove(String password) throws IOException {
        String first = "n=,r=nonce";
        send('p', "SCRAM-SHA-256", sized("n,," + first));
        String challenge = StandardCharsets.UTF_8
                .decode(authenticationRequest().position(4))
                .toString();
        String[] parts = challenge.split(",", -1);
        ScramMechanism sha = ScramMechanism.SCRAM_SHA_256;
        byte[] key = ScramFunctions.clientKey(
                sha,
                ScramFunctions.saltedPassword(
                        sha,
                        StringPreparation.POSTGRESQL_PREPARATION,
                        password.toCharArray(),
                        Base64.getDecoder().decode(parts[1].substring(2)),
                        Integer.parseInt(parts[2].substring(2))));
        String last = "c=biws," + parts[0];
        byte[] signature = ScramFunctions.clientSignature(
                sha, ScramFunctions.storedKey(sha, key), first + "," + challenge + "," + last);
        send('p', utf8(last + ",p=" + Base64.getEncoder().encodeToString(ScramFunctions.clientProof(key, signature))));
    }

    ByteBuffer authenticationRequest() throws IOException {
        flush();
        assertThat((char) in.read()).isEqualTo('R');
        return ByteBuffer.wrap(in.readNBytes(in.readInt() - 4));
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** A value after its length. */
    static byte[] sized(Object value) {
        byte[] bytes = value instanceof byte[] given ? given : utf8(value.toString());
        return body(bytes.length, bytes);
    }

    /** A string ends in a zero, a character takes one byte, a short two and an integer four. */
    static byte[] body(Object... fields) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Object field : fields) {
            if (field instanceof Character letter) {
                body.write(letter);
            } else if (field instanceof Short number) {
                body.writeBytes(ByteBuffer.allocate(2).putShort(number).array());
            } else if (field instanceof Integer number) {
                body.writeBytes(ByteBuffer.allocate(4).putInt(number).array());
            } else {
                body.writeBytes(field instanceof String text ? utf8(text + "\0") : (byte[]) field);
            }
        }
        return body.toByteArray();
    }

    WireClient raw(Object... fields) {
        unsent.writeBytes(body(fields));
        return this;
    }

    WireClient untyped(Object... fields) {
        byte[] body = body(fields);
        return raw(body.length + 4, body);
    }

    WireClient send(char type, Object... fields) {
        return raw(type).untyped(fields);
    }

    WireClient parse(String name, String sql, Integer... types) {
        return send('P', name, sql, (short) types.length, body((Object[]) types));
    }

    /** With parameters and results as text. */
    WireClient bind(String portal, String statement, String... values) {
        byte[] all = body(Arrays.stream(values).map(WireClient::sized).toArray());
        return send('B', portal, statement, (short) 0, (short) values.length, all, (short) 0);
    }

    WireClient execute(String portal, int limit) {
        return send('E', portal, limit);
    }

    WireClient run(String sql, String... values) {
        return parse("", sql).bind("", "", values).execute("", 0);
    }

    List<String> sync() throws IOException {
        return send('S').replies();
    }

    List<String> query(String sql) throws IOException {
        return send('Q', sql).replies();
    }

    void flush() throws IOException {
        if (unsent.size() > 0) {
            unsent.writeTo(socket.getOutputStream());
        }
        unsent.reset();
    }

    int readByte() throws IOException {
        flush();
        return in.read();
    }

    /** Says that nothing more will be sent. */
    void finish() throws IOException {
        flush();
        socket.shutdownOutput();
    }

    /** Up to the one that asks for the next query or for rows, or up to the socket's end. */
    List<String> replies() throws IOException {
        List<String> replies = new ArrayList<>();
        do {
            replies.add(reply());
        } while (!replies.get(replies.size() - 1).matches("Z .|G.*|closed"));
        return replies;
    }

    String reply() throws IOException {
        int type = readByte();
        if (type < 0) {
            return "closed";
        }
        ByteBuffer body = ByteBuffer.wrap(in.readNBytes(in.readInt() - 4));
        if (type == 'S') {
            settings.put(string(body), string(body));
            return reply();
        } else if (type == 'K') {
            cancelKey = body.array();
            return reply();
        }
        return ((char) type + " " + describe((char) type, body)).strip();
    }

    private static String describe(char type, ByteBuffer body) {
        return switch (type) {
            case 'Z', 'd' -> StandardCharsets.UTF_8.decode(body).toString();
            case 'C' -> string(body);
            case 'E', 'N' -> error(body);
            case 'G', 'H' -> body.get() + " " + body.getShort();
            case 't' -> each(body, () -> Integer.toString(body.getInt()));
            case 'T' ->
                each(body, () -> {
                    String label = string(body);
                    int oid = body.getInt(body.position() + 6);
                    int modifier = body.getInt(body.position() + 12);
                    body.position(body.position() + 18);
                    return label + ":" + oid + (modifier < 0 ? "" : "/" + modifier);
                });
            case 'D' ->
                each(body, () -> {
                    int length = body.getInt();
                    byte[] value = new byte[Math.max(0, length)];
                    body.get(value);
                    return length < 0 ? "NULL" : readable(value);
                });
            default -> "";
        };
    }

    static String readable(byte[] value) {
        String text = new String(value, StandardCharsets.UTF_8);
        return text.matches("[^\\p{Cc}\\uFFFD]*") ? text : "0x" + HexFormat.of().formatHex(value);
    }

    private static String each(ByteBuffer body, Supplier<String> item) {
        return Stream.generate(item).limit(body.getChar()).collect(Collectors.joining("|"));
    }

    /** The SQLSTATE, with the position of a syntax error, the name of a constraint, and whether the connection ends. */
    private static String error(ByteBuffer body) {
        Map<Character, String> fields = new HashMap<>();
        for (byte code = body.get(); code != 0; code = body.get()) {
            fields.put((char) code, string(body));
        }
        assertThat(fields.get('M')).isNotBlank().doesNotContain("\n");
        return fields.get('C')
                + (fields.get('C').equals("42601") && fields.containsKey('P') ? " at " + fields.get('P') : "")
                + (fields.containsKey('n') ? " " + fields.get('n') : "")
                + (fields.get('C').equals("XX000") ? " " + fields.get('M') : "")
                + (fields.get('S').equals("FATAL") ? " FATAL" : "");
    }

    private static String string(ByteBuffer body) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (byte next = body.get(); next != 0; next = body.get()) {
            text.write(next);
        }
        return text.toString(StandardCharsets.UTF_8);
    }

    /** What the server has reported so far. */
    Map<String, String> settings() {
        return settings;
    }

    byte[] cancelKey() {
        return cancelKey.clone();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
