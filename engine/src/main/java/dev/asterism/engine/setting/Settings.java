package dev.asterism.engine.setting;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value for every {@link Setting}. Immutable. */
public final class Settings {
    private static final int DEFAULT_BATCH_ROWS = 8192;
    private static final int MOST_SETTINGS = 200;

    private record Entry(String text, Object value) {}

    private final Map<Setting<?>, Entry> entries;
    private final Ceilings ceilings;

    /** The values of {@link Setting#ALL}, of which every statement reads a dozen. */
    private final @Nullable Object[] common = new Object[Setting.ALL.size()];

    private Settings(Map<Setting<?>, Entry> entries, Ceilings ceilings) {
        this.entries = entries;
        this.ceilings = ceilings;
        entries.forEach((setting, entry) -> {
            if (setting.place() >= 0) {
                common[setting.place()] = entry.value();
            }
        });
    }

    public static Settings defaults(long memoryLimit) {
        int cores = Math.min(Runtime.getRuntime().availableProcessors(), Setting.MAX_THREADS);
        return new Settings(Map.of(), Ceilings.NONE)
                .with(Setting.APPLICATION_NAME, "")
                .with(Setting.BATCH_ROWS, String.valueOf(DEFAULT_BATCH_ROWS))
                .with(Setting.CHECK_FUNCTION_BODIES, "on")
                .with(Setting.DISABLED_RULES, "")
                .with(Setting.FORCE_SPILL, "off")
                .with(Setting.MEMORY_LIMIT, (memoryLimit >> 20) + "m")
                .with(Setting.OPTIONAL_RULES, "on")
                .with(Setting.PLAN_CACHE, "on")
                .with(Setting.ROLLUPS, "on")
                .with(Setting.ROW_SECURITY, "on")
                .with(Setting.SCHEMA, Catalog.DEFAULT_SCHEMA)
                .with(Setting.STAR_REWRITE, "on")
                .with(Setting.STATEMENT_TIMEOUT, "0")
                .with(Setting.THREADS, String.valueOf(cores))
                .withZone(ZoneId.systemDefault());
    }

    public <T> T get(Setting<T> setting) {
        Object value = setting.place() < 0 ? null : common[setting.place()];
        return setting.cast(value != null ? value : entry(setting).value());
    }

    /** The value as {@code SHOW} gives it, which {@code SET} takes. */
    public String text(Setting<?> setting) {
        return entry(setting).text();
    }

    public Settings with(Setting<?> setting, String text) {
        Object value = setting.read(text);
        ceilings.check(setting, text);
        if (value instanceof Boolean on) {
            return with(setting, new Entry(on ? "on" : "off", value));
        }
        return with(setting, new Entry(setting.usual() == null ? text : value.toString(), value));
    }

    /** These settings, with one as it is in others. An application's own is empty if they lack it. */
    public Settings restoring(Setting<?> setting, Settings others) {
        String usual = Objects.requireNonNullElse(setting.usual(), "");
        return with(setting, others.entries.getOrDefault(setting, new Entry(usual, usual)));
    }

    /** Applies a connection's options, passing over those that are for the login or the database. */
    public Settings withOptions(Map<String, String> options) {
        Settings settings = this;
        for (Map.Entry<String, String> option : options.entrySet()) {
            if (isSetting(option.getKey())) {
                Setting<?> setting = Setting.named(option.getKey().toLowerCase(Locale.ROOT));
                settings = setting.equals(Setting.TIME_ZONE)
                        ? settings.withJavaZone(option.getValue())
                        : settings.with(setting, option.getValue());
            }
        }
        return settings;
    }

    private static boolean isSetting(String option) {
        String name = option.toLowerCase(Locale.ROOT);
        return !name.equals("user") && !name.equals("password") && !DatabaseOptions.NAMES.contains(name);
    }

    /** These settings, in which the limits among the named options can no longer be raised. */
    public Settings capping(Set<String> options) {
        Map<Setting<?>, String> limits = new HashMap<>();
        options.stream()
                .filter(Settings::isSetting)
                .map(Setting::named)
                .filter(Setting::isLimit)
                .forEach(limit -> limits.put(limit, text(limit)));
        return new Settings(entries, new Ceilings(limits));
    }

    /** Also an application's own, once they have been set. */
    public Set<Setting<?>> known() {
        return Set.copyOf(entries.keySet());
    }

    public static void requireFew(int settings) {
        if (settings > MOST_SETTINGS) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "there can be at most %d settings".formatted(MOST_SETTINGS));
        }
    }

    public Settings withZone(ZoneId zone) {
        return with(Setting.TIME_ZONE, new Entry(SettingValues.spell(zone), zone));
    }

    /** A connection's zone is usually a JVM's, whose offsets count eastwards. */
    private Settings withJavaZone(String id) {
        try {
            return withZone(ZoneId.of(id));
        } catch (DateTimeException unknownToJava) {
            return with(Setting.TIME_ZONE, id);
        }
    }

    private Settings with(Setting<?> setting, Entry entry) {
        Map<Setting<?>, Entry> changed = new HashMap<>(entries);
        changed.put(setting, entry);
        requireFew(changed.size());
        return new Settings(changed, ceilings);
    }

    private Entry entry(Setting<?> setting) {
        Entry entry = entries.get(setting);
        if (entry != null) {
            return entry;
        }
        String usual = setting.usual();
        if (usual == null) {
            throw new AsterismException(
                    SqlState.UNDEFINED_OBJECT, "setting \"%s\" has not been set".formatted(setting.name()));
        }
        return new Entry(usual, usual);
    }
}
