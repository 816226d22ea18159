package dev.asterism.jdbc.url;

import java.sql.DriverPropertyInfo;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A connection's options, from its URL and its properties. The URL wins where both name one.
 *
 * @param settings what the session opens with; an unknown name among them is an error
 * @param others properties that the driver does not know, which may be settings or may be a tool's own
 */
public record ConnectionOptions(Map<String, String> settings, Map<String, String> others) {
    private static final String PASSWORD = "password";
    private static final Map<String, String> DESCRIPTIONS = Map.of(
            "time_zone", "The session's time zone; by default the client JVM's",
            "user", "The name that CURRENT_USER gives",
            "threads", "The most threads that a query uses",
            "memory_limit", "The most memory that queries use, such as 256m",
            "keep", "Whether a named in-memory database outlives its last connection",
            "block_rows", "Rows in a block, when an embedded database opens",
            "extent_rows", "Rows in an extent, when an embedded database opens");

    public static ConnectionOptions of(Map<String, String> urlOptions, Map<String, String> properties) {
        Map<String, String> settings = new LinkedHashMap<>();
        Map<String, String> others = new TreeMap<>();
        settings.put("time_zone", ZoneId.systemDefault().getId());
        properties.forEach((name, value) -> {
            String key = name.toLowerCase(Locale.ROOT);
            if (DESCRIPTIONS.containsKey(key)) {
                settings.put(key, value);
            } else if (!key.equals(PASSWORD) && !urlOptions.containsKey(key)) {
                others.put(name, value);
            }
        });
        settings.putAll(urlOptions);
        // There are no logins, and tools send a user and a password whether asked to or not.
        settings.remove(PASSWORD);
        settings.remove("user", "");
        return new ConnectionOptions(settings, others);
    }

    /** The common options, with the values that they have here. */
    public DriverPropertyInfo[] describe() {
        return DESCRIPTIONS.keySet().stream()
                .sorted()
                .map(name -> {
                    DriverPropertyInfo info = new DriverPropertyInfo(name, settings.get(name));
                    info.description = DESCRIPTIONS.get(name);
                    return info;
                })
                .toArray(DriverPropertyInfo[]::new);
    }
}
