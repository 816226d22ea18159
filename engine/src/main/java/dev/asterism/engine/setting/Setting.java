package dev.asterism.engine.setting;

import dev.asterism.planner.optimize.DisabledRules;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Something that {@code SET} changes, with the way to read its text. */
public final class Setting<T> {
    public static final int MAX_THREADS = 256;
    public static final int MAX_BATCH_ROWS = 1 << 14;

    public static final Setting<String> APPLICATION_NAME =
            new Setting<>("application_name", String.class, text -> text);
    public static final Setting<Integer> BATCH_ROWS =
            new Setting<>("batch_rows", Integer.class, text -> SettingValues.count(text, MAX_BATCH_ROWS));
    public static final Setting<Boolean> CHECK_FUNCTION_BODIES =
            new Setting<>("check_function_bodies", Boolean.class, SettingValues::onOrOff);
    public static final Setting<DisabledRules> DISABLED_RULES =
            new Setting<>("disabled_rules", DisabledRules.class, DisabledRules::parse);
    public static final Setting<Boolean> FORCE_SPILL =
            new Setting<>("force_spill", Boolean.class, SettingValues::onOrOff);
    public static final Setting<Long> MEMORY_LIMIT = new Setting<>("memory_limit", Long.class, SettingValues::bytes);
    public static final Setting<Boolean> OPTIONAL_RULES =
            new Setting<>("optional_rules", Boolean.class, SettingValues::onOrOff);
    public static final Setting<Boolean> PLAN_CACHE =
            new Setting<>("plan_cache", Boolean.class, SettingValues::onOrOff);
    public static final Setting<Boolean> ROW_SECURITY =
            new Setting<>("row_security", Boolean.class, SettingValues::onOrOff);
    public static final Setting<SchemaPath> SCHEMA = new Setting<>("schema", SchemaPath.class, SchemaPath::parse);
    public static final Setting<Boolean> ROLLUPS = new Setting<>("rollups", Boolean.class, SettingValues::onOrOff);
    public static final Setting<Boolean> STAR_REWRITE =
            new Setting<>("star_rewrite", Boolean.class, SettingValues::onOrOff);
    public static final Setting<Duration> STATEMENT_TIMEOUT =
            new Setting<>("statement_timeout", Duration.class, SettingValues::duration);
    public static final Setting<Integer> THREADS =
            new Setting<>("threads", Integer.class, text -> SettingValues.count(text, MAX_THREADS));
    public static final Setting<ZoneId> TIME_ZONE = new Setting<>("time_zone", ZoneId.class, SettingValues::zone);

    public static final List<Setting<?>> ALL = List.of(
            APPLICATION_NAME,
            BATCH_ROWS,
            CHECK_FUNCTION_BODIES,
            DISABLED_RULES,
            FORCE_SPILL,
            MEMORY_LIMIT,
            OPTIONAL_RULES,
            PLAN_CACHE,
            ROLLUPS,
            ROW_SECURITY,
            SCHEMA,
            STAR_REWRITE,
            STATEMENT_TIMEOUT,
            THREADS,
            TIME_ZONE);

    static {
        for (int place = 0; place < ALL.size(); place++) {
            ALL.get(place).place = place;
        }
    }

    /** PostgreSQL's names. */
    private static final Map<String, String> ALIASES = Map.of("timezone", "time_zone", "search_path", "schema");

    /** An application's own settings have a dot in their names, and hold any text. */
    private static final Pattern CUSTOM = Pattern.compile("(?U)[\\w$]{1,63}(\\.[\\w$]{1,63}){1,4}");

    /** Its place in {@link #ALL}; negative for any other setting. */
    private int place = -1;

    private final String name;
    private final Class<T> type;
    private final Function<String, T> reader;
    private final @Nullable String usual;

    private Setting(String name, Class<T> type, Function<String, T> reader) {
        this(name, type, reader, null);
    }

    private Setting(String name, Class<T> type, Function<String, T> reader, @Nullable String usual) {
        this.usual = usual;
        this.name = name;
        this.type = type;
        this.reader = reader;
    }

    /** A setting that has a value until it is given one, and whose reader gives the text that {@code SHOW} gives. */
    static Setting<String> withUsual(String name, String usual, Function<String, String> reader) {
        return new Setting<>(name, String.class, reader, usual);
    }

    public static Setting<?> named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        String wanted = ALIASES.getOrDefault(lower, lower);
        for (Setting<?> setting : ALL) {
            if (setting.name.equals(wanted)) {
                return setting;
            }
        }
        for (Setting<?> setting : PostgresqlSettings.ALL) {
            if (setting.name.equalsIgnoreCase(wanted)) {
                return setting;
            }
        }
        if (CUSTOM.matcher(wanted).matches()) {
            return new Setting<>(wanted, String.class, SettingValues::shortText);
        }
        if (DatabaseOptions.NAMES.contains(wanted)) {
            throw new AsterismException(
                    SqlState.UNDEFINED_OBJECT,
                    "%s is no setting: give it in the URL that opens the database".formatted(wanted));
        }
        throw new AsterismException(
                SqlState.UNDEFINED_OBJECT,
                "unknown setting \"%s\"; the settings are %s"
                        .formatted(name, ALL.stream().map(Setting::name).collect(Collectors.joining(", "))));
    }

    static <T> T read(String name, String text, Function<String, T> reader) {
        try {
            return reader.apply(text);
        } catch (IllegalArgumentException expected) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "%s must be %s, not %s".formatted(name, expected.getMessage(), ValueParser.quote(text)));
        }
    }

    public String name() {
        return name;
    }

    int place() {
        return place;
    }

    @Nullable
    String usual() {
        return usual;
    }

    T read(String text) {
        return read(name, text, reader);
    }

    T cast(Object value) {
        return type.cast(value);
    }

    /** Whether an operator's value is a ceiling. */
    public boolean isLimit() {
        return equals(STATEMENT_TIMEOUT) || equals(MEMORY_LIMIT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Setting<?> setting && name.equals(setting.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
