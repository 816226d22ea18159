package dev.asterism.engine.setting;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.List;

/**
 * PostgreSQL's settings, which its scripts and clients set and read. Most say how Asterism always works, so a value that
 * asks for something else is refused.
 */
public final class PostgresqlSettings {
    private static final String ON = "on|true|yes|1";
    private static final String OFF = "off|false|no|0";
    private static final String NO_TIME = "0 *(ms|s|min|h|d)?";
    private static final String BELOW_SERIALIZABLE = "read (un)?committed|repeatable read";
    private static final String ENGLISH = "|c|posix|(c|en_us)\\.utf-?8|en_us";

    public static final Setting<String> CLIENT_ENCODING =
            fixed("client_encoding", "UTF8", "utf[-_]?8|unicode|sql_ascii");
    public static final Setting<String> DATE_STYLE =
            fixed("DateStyle", "ISO, MDY", "((iso|mdy|us|noneuro(pean)?|default)( *, *| +|$)){1,3}");
    public static final Setting<String> SERVER_VERSION = constant("server_version", "15.0");

    /** The session's transactions hold these two, so {@link Settings} has only the value that a session begins with. */
    public static final Setting<String> READ_ONLY = onOrOff("transaction_read_only", "off");

    public static final Setting<String> READ_ONLY_BY_DEFAULT = onOrOff("default_transaction_read_only", "off");

    /** The session's roles answer these three. */
    public static final Setting<String> IS_SUPERUSER = constant("is_superuser", "off");

    public static final Setting<String> ROLE = constant("role", "none");
    public static final Setting<String> SESSION_AUTHORIZATION = constant("session_authorization", "");

    public static final List<Setting<?>> ALL = List.of(
            CLIENT_ENCODING,
            DATE_STYLE,
            SERVER_VERSION,
            READ_ONLY,
            READ_ONLY_BY_DEFAULT,
            IS_SUPERUSER,
            ROLE,
            SESSION_AUTHORIZATION,
            constant("server_version_num", "150000"),
            constant("server_encoding", "UTF8"),
            constant("integer_datetimes", "on"),
            constant("in_hot_standby", "off"),
            constant("lc_collate", "C"),
            constant("lc_ctype", "C.UTF-8"),
            constant("max_identifier_length", "63"),
            constant("max_index_keys", "32"),
            fixed("array_nulls", "on", ON),
            fixed("bytea_output", "hex", "hex"),
            fixed("default_table_access_method", "heap", "heap"),
            fixed("default_tablespace", "", "|pg_default"),
            fixed("default_transaction_isolation", "repeatable read", BELOW_SERIALIZABLE),
            fixed("default_with_oids", "off", OFF),
            fixed("idle_in_transaction_session_timeout", "0", NO_TIME),
            fixed("idle_session_timeout", "0", NO_TIME),
            fixed("IntervalStyle", "postgres", "postgres"),
            fixed("lc_monetary", "C", ENGLISH),
            fixed("lc_numeric", "C", ENGLISH),
            fixed("lc_time", "C", ENGLISH),
            fixed("password_encryption", "scram-sha-256", "scram-sha-256"),
            fixed("quote_all_identifiers", "off", OFF),
            fixed("session_replication_role", "origin", "origin|local"),
            fixed("standard_conforming_strings", "on", ON),
            fixed("transaction_isolation", "repeatable read", BELOW_SERIALIZABLE),
            fixed("transaction_timeout", "0", NO_TIME),
            fixed("transform_null_equals", "off", OFF),
            // Above zero, each value asks for the shortest text that reads back as the same number.
            Setting.withUsual(
                    "extra_float_digits", "1", text -> honoured("extra_float_digits", text, "[123]", "1, 2 or 3")),
            hint("client_min_messages", "notice"),
            hint("default_statistics_target", "100"),
            hint("default_toast_compression", "pglz"),
            hint("effective_cache_size", "4GB"),
            hint("lc_messages", "C"),
            hint("lock_timeout", "0"),
            hint("log_min_duration_statement", "-1"),
            hint("log_statement", "none"),
            hint("maintenance_work_mem", "64MB"),
            hint("max_parallel_maintenance_workers", "2"),
            hint("max_parallel_workers_per_gather", "2"),
            hint("random_page_cost", "4"),
            hint("synchronous_commit", "on"),
            hint("temp_buffers", "8MB"),
            hint("work_mem", "4MB"),
            hint("xmloption", "content"),
            onOrOff("default_transaction_deferrable", "off"),
            onOrOff("enable_bitmapscan", "on"),
            onOrOff("enable_hashagg", "on"),
            onOrOff("enable_hashjoin", "on"),
            onOrOff("enable_indexscan", "on"),
            onOrOff("enable_mergejoin", "on"),
            onOrOff("enable_nestloop", "on"),
            onOrOff("enable_seqscan", "on"),
            onOrOff("enable_sort", "on"),
            onOrOff("escape_string_warning", "on"),
            onOrOff("jit", "on"),
            onOrOff("synchronize_seqscans", "on"));

    private PostgresqlSettings() {}

    /** Tells a fact, and cannot be set. */
    private static Setting<String> constant(String name, String value) {
        return Setting.withUsual(name, value, text -> {
            throw new AsterismException(SqlState.CANNOT_CHANGE_SETTING, name + " cannot be changed");
        });
    }

    /** Keeps one value, and takes any text that Asterism honours by working as it does. */
    private static Setting<String> fixed(String name, String value, String honoured) {
        return Setting.withUsual(name, value, text -> {
            honoured(name, text, honoured, ValueParser.quote(value));
            return value;
        });
    }

    private static String honoured(String name, String text, String pattern, String advice) {
        if (!text.strip().matches("(?i)" + pattern)) {
            throw AsterismException.unsupported(name + " = " + ValueParser.quote(text))
                    .withHint("it can be " + advice);
        }
        return text.strip();
    }

    /** Advice for PostgreSQL's planner, log or locks, which is only kept. */
    private static Setting<String> hint(String name, String usual) {
        return Setting.withUsual(name, usual, SettingValues::shortText);
    }

    private static Setting<String> onOrOff(String name, String usual) {
        return Setting.withUsual(name, usual, text -> SettingValues.onOrOff(text) ? "on" : "off");
    }
}
