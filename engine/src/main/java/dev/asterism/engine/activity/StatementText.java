package dev.asterism.engine.activity;

import dev.asterism.jdbc.text.SqlMask;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The start of a statement's text, in the forms that may be shown. The text itself may hold a password. */
public final class StatementText {
    private static final int LONGEST = 4000;
    private static final Pattern SIGN_OF_SECRETS =
            Pattern.compile("(?i)attach|password|jdbc:|\\b(create|alter)\\s+(user|role|group)\\b");

    private final String start;
    private final String ending;

    /** What the audit log shows of a statement that is longer than its start. */
    private final @Nullable StatementText words;

    private StatementText(String start, String ending, @Nullable StatementText words) {
        this.start = start;
        this.words = words;
        this.ending = ending;
    }

    static StatementText of(String sql) {
        if (sql.length() <= LONGEST) {
            return new StatementText(sql, "", null);
        }
        int end = Character.isHighSurrogate(sql.charAt(LONGEST - 1)) ? LONGEST - 1 : LONGEST;
        return new StatementText(sql.substring(0, end), " ...", null);
    }

    /** For the audit log, from which neither a long comment nor a long value may push out the rest of a statement. */
    static StatementText audited(String sql) {
        StatementText text = of(sql);
        return text.ending.isEmpty() ? text : new StatementText(text.start, text.ending, of(masked(sql)));
    }

    /** Whether the statement's values, and messages that may quote them, must not be shown. */
    boolean mayHoldSecrets() {
        return SIGN_OF_SECRETS.matcher(start).find();
    }

    /** For the statement's own user and for admins. */
    public String forSystemTables() {
        return wellFormed(mayHoldSecrets() ? SqlMask.withoutValues(start) : start) + ending;
    }

    /** One line without any value, since logs travel further than the data may. */
    public String forLog() {
        return words == null ? masked(start) + ending : wellFormed(words.start) + words.ending;
    }

    private static String masked(String sql) {
        return wellFormed(SqlMask.withoutValues(sql))
                .replaceAll("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+", " ")
                .strip();
    }

    /** A statement that was refused for half a surrogate pair is listed too. */
    private static String wellFormed(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }
}
