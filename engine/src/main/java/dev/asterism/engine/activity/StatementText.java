package dev.asterism.engine.activity;

import dev.asterism.jdbc.text.SqlMask;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** The start of a statement's text, in the forms that may be shown. The text itself may hold a password. */
public final class StatementText {
    private static final int LONGEST = 4000;
    private static final Pattern SIGN_OF_SECRETS =
            Pattern.compile("(?i)attach|password|jdbc:|\\b(create|alter)\\s+(user|role|group)\\b");

    private final String start;
    private final String ending;

    private StatementText(String start, String ending) {
        this.start = start;
        this.ending = ending;
    }

    static StatementText of(String sql) {
        if (sql.length() <= LONGEST) {
            return new StatementText(sql, "");
        }
        int end = Character.isHighSurrogate(sql.charAt(LONGEST - 1)) ? LONGEST - 1 : LONGEST;
        return new StatementText(sql.substring(0, end), " ...");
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
        return wellFormed(SqlMask.withoutValues(start))
                        .replaceAll("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+", " ")
                        .strip()
                + ending;
    }

    /** A statement that was refused for half a surrogate pair is listed too. */
    private static String wellFormed(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }
}
