package dev.asterism.engine.setting;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.Duration;
import java.util.Map;

/** The limits that an operator has set, as their text. A session may lower them for itself, but not raise them. */
record Ceilings(Map<Setting<?>, String> limits) {
    static final Ceilings NONE = new Ceilings(Map.of());

    /** Throws {@code 42501} if the value is above the setting's ceiling. */
    void check(Setting<?> setting, String text) {
        String ceiling = limits.get(setting);
        if (ceiling != null && amount(setting, text) > amount(setting, ceiling)) {
            throw new AsterismException(
                    SqlState.NOT_ALLOWED,
                    "this server limits %s to %s, and only an admin may raise or remove that"
                            .formatted(setting.name(), ceiling));
        }
    }

    /** A timeout of zero is none, and so the longest. */
    private static long amount(Setting<?> setting, String text) {
        if (setting.equals(Setting.MEMORY_LIMIT)) {
            return Setting.MEMORY_LIMIT.read(text);
        }
        Duration timeout = Setting.STATEMENT_TIMEOUT.read(text);
        return timeout.isZero() ? Long.MAX_VALUE : timeout.toMillis();
    }
}
