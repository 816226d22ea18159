package dev.asterism.jdbc.url;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A connection's options, from its URL and its properties. The URL wins where both name one. */
public final class ConnectionOptions {
    private static final String USER = "user";
    private static final Map<String, String> COMMON_SETTINGS = new TreeMap<>(Map.of(
            USER,
            "The user to log in as; without logins, the name that CURRENT_USER gives",
            "time_zone",
            "The session's time zone; by default the client JVM's",
            "threads",
            "The most threads that a query uses",
            "memory_limit",
            "The most memory that queries use, such as 256m",
            "keep",
            "Whether a named in-memory database outlives its last connection",
            "block_rows",
            "Rows in a block, when an embedded database opens",
            "extent_rows",
            "Rows in an extent, when an embedded database opens"));

    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Map<String, String> others = new TreeMap<>();
    private final Map<ClientOption, String> client = new EnumMap<>(ClientOption.class);

    public ConnectionOptions(Map<String, String> urlOptions, Map<String, String> properties) {
        settings.put("time_zone", ZoneId.systemDefault().getId());
        properties.forEach((name, value) -> {
            String key = name.toLowerCase(Locale.ROOT);
            if (COMMON_SETTINGS.containsKey(key) || ClientOption.named(key).isPresent()) {
                // Tools send the fields of their forms whether or not they were filled in.
                if (!value.isEmpty()) {
                    put(key, value);
                }
            } else if (!urlOptions.containsKey(key)) {
                others.put(name, value);
            }
        });
        urlOptions.forEach(this::put);
        settings.remove(USER, "");
    }

    private void put(String key, String value) {
        ClientOption.named(key).ifPresentOrElse(option -> client.put(option, value), () -> settings.put(key, value));
    }

    /** What the session opens with; an unknown name among them is an error. */
    public Map<String, String> settings() {
        return settings;
    }

    /** Properties that the driver does not know, which may be settings or may be a tool's own. */
    public Map<String, String> others() {
        return others;
    }

    public Optional<String> user() {
        return Optional.ofNullable(settings.get(USER));
    }

    public Optional<String> text(ClientOption option) {
        return Optional.ofNullable(client.get(option));
    }

    public Optional<Boolean> flag(ClientOption option) throws SQLException {
        String value = client.get(option);
        if (value != null && !value.matches("(?i)true|false")) {
            throw SqlErrors.invalidArgument("The option " + option.key() + " must be true or false");
        }
        return text(option).map(Boolean::valueOf);
    }

    public Optional<Duration> seconds(ClientOption option) throws SQLException {
        String value = client.get(option);
        if (value != null && !value.matches("\\d{1,6}")) {
            throw SqlErrors.invalidArgument(
                    "The option " + option.key() + " must be a number of seconds below a million");
        }
        return text(option).map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)));
    }

    /** The common options, with the values that they have here, but for passwords. */
    public DriverPropertyInfo[] describe() {
        List<DriverPropertyInfo> described = new ArrayList<>();
        COMMON_SETTINGS.forEach((name, description) -> described.add(info(name, settings.get(name), description)));
        for (ClientOption option : ClientOption.values()) {
            described.add(info(option.key(), option.isSecret() ? null : client.get(option), option.description()));
        }
        return described.toArray(DriverPropertyInfo[]::new);
    }

    private static DriverPropertyInfo info(String name, @Nullable String value, String description) {
        DriverPropertyInfo info = new DriverPropertyInfo(name, value);
        info.description = description;
        if (name.equals("keep") || name.equals(ClientOption.SSL.key())) {
            info.choices = new String[] {"false", "true"};
        }
        return info;
    }
}
