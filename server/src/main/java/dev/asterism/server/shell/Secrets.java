package dev.asterism.server.shell;

import java.util.regex.Pattern;

/** Tells input that may hold a password or a key, which is neither saved nor repeated. */
final class Secrets {
    private static final Pattern SIGNS = Pattern.compile(
            "(?i)\\battach\\b|jdbc:|passw|identified\\s+by|\\bpwd\\b|secret|credential|token\\s*=|api_?key|://[^/\\s]*@");

    private Secrets() {}

    static boolean mayBeIn(String input) {
        return SIGNS.matcher(input).find();
    }
}
