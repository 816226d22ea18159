package dev.asterism.server.postgres;

import dev.asterism.jdbc.error.SqlErrors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a connection's first messages, which ask for encryption, cancel a statement, or name a user and settings. */
final class Handshake {
    /** The longest message before a login. */
    static final int MOST_BYTES = 10_000;

    private static final int VERSION = 3;
    private static final int CANCEL = 80877102;
    private static final int TLS = 80877103;
    private static final int KERBEROS_ENCRYPTION = 80877104;
    private static final String DATABASE = "asterism";
    private static final String EXTENSION = "_pq_.";

    /** One word of the parameter {@code options}, in which a backslash protects the next character. */
    private static final Pattern WORD = Pattern.compile("(?s)(?:\\\\.|[^\\s\\\\])++");

    /** What a client came for. */
    sealed interface Request {}

    /** It has been told to begin TLS. */
    record Tls() implements Request {}

    record Cancel(int processId, int key) implements Request {}

    record Startup(String user, String database, Map<String, String> settings) implements Request {
        void requireOurDatabase() throws SQLException {
            if (!database.isEmpty() && !database.equals(DATABASE)) {
                throw SqlErrors.of(
                        SqlErrors.UNKNOWN_CATALOG,
                        "database %s does not exist; the database is \"%s\""
                                .formatted(States.quote(database), DATABASE));
            }
        }
    }

    private final MessageReader in;
    private final MessageWriter out;
    private final boolean needsTls;

    Handshake(MessageReader in, MessageWriter out, boolean needsTls) {
        this.in = in;
        this.out = out;
        this.needsTls = needsTls;
    }

    Request read() throws IOException, SQLException {
        Set<Integer> asked = new HashSet<>();
        while (true) {
            in.nextUntyped();
            Message message = in.body(MOST_BYTES);
            int code = message.int32();
            if (code == CANCEL) {
                return new Cancel(message.int32(), message.int32());
            } else if (code != TLS && code != KERBEROS_ENCRYPTION) {
                return startup(code, message);
            } else if (!asked.add(code)) {
                throw States.violation("the client asks for encryption twice");
            } else if (code == TLS && needsTls) {
                if (in.hasReadAhead()) {
                    throw States.violation("unencrypted bytes came after the request for TLS");
                }
                out.sendByte('S');
                return new Tls();
            }
            out.sendByte('N');
        }
    }

    private Startup startup(int version, Message message) throws IOException, SQLException {
        if (version >>> 16 != VERSION) {
            throw SqlErrors.unsupported("version " + (version >>> 16) + " of PostgreSQL's protocol");
        } else if (needsTls) {
            throw SqlErrors.of(SqlErrors.LOGIN_REFUSED, "this server needs TLS; connect with sslmode=verify-full");
        }
        Map<String, String> given = new LinkedHashMap<>();
        for (String name = message.string(); !name.isEmpty(); name = message.string()) {
            given.put(name, message.string());
        }
        message.end();
        List<String> extensions = given.keySet().stream()
                .filter(name -> name.startsWith(EXTENSION))
                .toList();
        if ((version & 0xFFFF) != 0 || !extensions.isEmpty()) {
            out.begin('v').int32(VERSION << 16).int32(extensions.size());
            extensions.forEach(out::string);
            out.end();
            extensions.forEach(given::remove);
        }
        String user = take(given, "user");
        String database = take(given, "database");
        if (user.isEmpty()) {
            throw SqlErrors.of(SqlErrors.LOGIN_REFUSED, "the client names no user");
        } else if (!take(given, "replication").matches("(?i)|false|off|no|0")) {
            throw SqlErrors.unsupported("replication");
        }
        Map<String, String> settings = options(take(given, "options"));
        settings.putAll(given);
        return new Startup(user, database, settings);
    }

    private static String take(Map<String, String> given, String name) {
        return Objects.requireNonNullElse(given.remove(name), "");
    }

    /** Reads settings such as {@code -c search_path=sales --statement-timeout=5s}. */
    private static Map<String, String> options(String text) throws SQLException {
        Map<String, String> settings = new LinkedHashMap<>();
        Iterator<String> words = WORD.matcher(text)
                .results()
                .map(word -> word.group().replaceAll("(?s)\\\\(.)", "$1"))
                .iterator();
        while (words.hasNext()) {
            String word = words.next();
            String option = word.equals("-c") && words.hasNext() ? word + words.next() : word;
            int equals = option.indexOf('=');
            if (equals < 0 || !(option.startsWith("-c") || option.startsWith("--"))) {
                throw SqlErrors.invalidArgument("options must be written -c name=value, not " + States.quote(word));
            }
            settings.put(option.substring(2, equals).replace('-', '_'), option.substring(equals + 1));
        }
        return settings;
    }
}
