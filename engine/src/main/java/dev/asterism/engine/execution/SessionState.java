package dev.asterism.engine.execution;

import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import org.jspecify.annotations.Nullable;

/** What one session remembers between statements. One thread uses it at a time. */
public final class SessionState {
    private final Services services;
    private final Transactions transactions;
    private final FileAccess files;
    private final String user;
    private final Settings initialSettings;
    private Settings settings;

    public SessionState(Services services, FileAccess files, String user, Settings settings) {
        this.services = services;
        this.transactions = new Transactions(services.store());
        this.files = files;
        this.user = user;
        this.initialSettings = settings;
        this.settings = settings;
    }

    public Services services() {
        return services;
    }

    public Transactions transactions() {
        return transactions;
    }

    public FileAccess files() {
        return files;
    }

    String user() {
        return user;
    }

    public Settings settings() {
        return settings;
    }

    /** Changes a setting; null restores the value that the session began with. */
    public void set(Setting<?> setting, @Nullable String text) {
        settings = text == null ? settings.restoring(setting, initialSettings) : settings.with(setting, text);
    }
}
