package dev.asterism.engine.execution;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.LoginStore;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.engine.file.FileAccess;
import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.engine.setting.PostgresqlSettings;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.planner.schema.AttachedTables;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one session remembers between statements. One thread uses it at a time. */
public final class SessionState {
    private static final String OUR_VERSION = Product.NAME + " " + Product.VERSION;

    private final Services services;
    private final Transactions transactions;
    private final FileAccess files;
    private final SessionActivity activity;
    private final Settings initialSettings;
    private final DrawnNumbers drawnNumbers = new DrawnNumbers();
    private final Scoped<Settings> settings;
    private final SessionRoles roles;
    private final AdvisoryLocks.Holder locks;
    private boolean readOnlyConnection;
    private boolean followsPostgresql;
    private @Nullable String temporarySchema;

    public SessionState(
            Services services,
            FileAccess files,
            SessionActivity activity,
            Settings settings,
            Login login,
            Supplier<LoginStore> logins) {
        this.services = services;
        this.transactions =
                new Transactions(services.store(), services.budgets().shared());
        this.files = files;
        this.activity = activity;
        this.initialSettings = settings;
        this.settings = new Scoped<>(settings, transactions);
        this.roles = new SessionRoles(login, logins, transactions);
        this.locks = services.locks().newHolder(activity.id());
        transactions.setMode(true, isOn(settings, PostgresqlSettings.READ_ONLY_BY_DEFAULT));
    }

    public Services services() {
        return services;
    }

    public Transactions transactions() {
        return transactions;
    }

    /** The files that the current role may use. */
    public FileAccess files() {
        return filesOf(roles.rights());
    }

    FileAccess filesOf(Rights rights) {
        return rights.builtIn().includes(UserRole.READ_WRITE) ? files : FileAccess.NONE;
    }

    public SessionActivity activity() {
        return activity;
    }

    public SessionRoles roles() {
        return roles;
    }

    AdvisoryLocks.Holder locks() {
        return locks;
    }

    /** Shows other sessions what the last call has left. */
    public void publish() {
        activity.update(settings().get(Setting.APPLICATION_NAME), transactions.blockStart());
    }

    /** What names mean to this session in a catalog. */
    public Names names(Snapshot snapshot, AttachedTables attached) {
        return new Names(
                new SearchPath(snapshot, schemas(settings()), temporarySchema, SystemSchemas.ALL, attached),
                temporarySchema);
    }

    /** The search path under some settings. */
    List<String> schemas(Settings chosen) {
        return chosen.get(Setting.SCHEMA).forUser(roles.currentName());
    }

    public long sequenceMoves() {
        return drawnNumbers.moves();
    }

    DrawnNumbers drawnNumbers() {
        return drawnNumbers;
    }

    /** The client says so with each call. */
    public void setReadOnlyConnection(boolean readOnly) {
        readOnlyConnection = readOnly;
    }

    /** Says that the client speaks PostgreSQL's protocol. */
    public void followPostgresql() {
        followsPostgresql = true;
    }

    public boolean followsPostgresql() {
        return followsPostgresql;
    }

    /** What {@code version()} gives. PostgreSQL's clients read a number of PostgreSQL's from its start. */
    String version() {
        return followsPostgresql
                ? "PostgreSQL " + settings().text(PostgresqlSettings.SERVER_VERSION) + " (" + OUR_VERSION + ")"
                : OUR_VERSION;
    }

    public boolean isReadOnly() {
        return readOnlyConnection || transactions.isReadOnly();
    }

    /** Null if the session has never made a temporary table. */
    @Nullable
    String usedTemporarySchema() {
        return temporarySchema;
    }

    /** The name of the schema for this session's temporary tables, whether or not it exists yet. */
    public String temporarySchema() {
        if (temporarySchema == null) {
            temporarySchema = TemporarySchemas.newName();
        }
        return temporarySchema;
    }

    /** Has an attachment's connections and password dropped, if the present transaction ends without it. */
    public void discardUnlessKept(AttachmentDefinition attachment) {
        transactions.atEnd(() -> services.attachments().discardUnlessIn(services.store(), attachment));
    }

    /** Rolls back, and drops the locks and the temporary tables. */
    public void end() {
        transactions.rollBack();
        locks.close();
        dropTemporaryTables();
    }

    /** Does so in a transaction of its own. */
    public void dropTemporaryTables() {
        if (temporarySchema != null) {
            TemporarySchemas.drop(services.store(), temporarySchema::equals);
        }
    }

    public void forgetDrawnNumbers() {
        drawnNumbers.forget();
    }

    public void releaseLocks() {
        locks.releaseAll();
    }

    public void resetSettings(boolean local) {
        settings().known().forEach(setting -> set(setting, null, local));
    }

    public Settings settings() {
        return settings.get();
    }

    Settings initialSettings() {
        return initialSettings;
    }

    /** Changes a setting, perhaps only until the transaction ends; null restores the value that the session began with. */
    public void set(Setting<?> setting, @Nullable String text, boolean local) {
        settings.change(old -> text == null ? old.restoring(setting, initialSettings) : old.with(setting, text), local);
        if (setting.equals(PostgresqlSettings.READ_ONLY_BY_DEFAULT) && !local) {
            transactions.setMode(true, isOn(settings(), setting));
        } else if (setting.equals(PostgresqlSettings.READ_ONLY) && text != null) {
            transactions.setMode(false, isOn(settings(), setting));
        }
    }

    /** What {@code SHOW} gives for a setting, among those that a statement began with. */
    public String shown(Setting<?> setting, Settings among) {
        if (setting.equals(PostgresqlSettings.READ_ONLY)) {
            return onOrOff(isReadOnly());
        } else if (setting.equals(PostgresqlSettings.READ_ONLY_BY_DEFAULT)) {
            return onOrOff(transactions.isReadOnlyByDefault());
        } else if (setting.equals(PostgresqlSettings.IS_SUPERUSER)) {
            return onOrOff(roles.rights().isAdmin());
        } else if (setting.equals(PostgresqlSettings.SESSION_AUTHORIZATION)) {
            return sessionUser();
        } else if (setting.equals(PostgresqlSettings.ROLE)
                && !roles.currentName().equals(sessionUser())) {
            return roles.currentName();
        }
        return among.text(setting);
    }

    private String sessionUser() {
        return roles.acting(transactions.permissions()).session().user();
    }

    private static boolean isOn(Settings settings, Setting<?> setting) {
        return settings.text(setting).equals("on");
    }

    private static String onOrOff(boolean on) {
        return on ? "on" : "off";
    }
}
