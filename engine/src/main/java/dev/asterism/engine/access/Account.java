package dev.asterism.engine.access;

import java.util.regex.Pattern;

/** One user of the users file. */
public record Account(String name, UserRole role, PasswordHash password) {
    public static final String NAME_RULE = "1 to 63 letters, digits and the signs _ . @ -";

    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.@-]{1,63}");

    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    public Login login() {
        return new Login(name, role);
    }
}
