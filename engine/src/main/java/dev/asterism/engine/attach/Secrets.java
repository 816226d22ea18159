package dev.asterism.engine.attach;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps passwords out of the messages of other drivers. */
final class Secrets {
    private static final String HIDDEN = "***";

    private static final Pattern IN_URL = Pattern.compile(
            "(?i)(?:pass\\w*+|pwd|secret|token)=(\\{(?:[^}]|}})*+}|[^;&]++)|//[^/:@]*+:([^@]++)@|:\\w++/([^@/]++)@");

    /** An option that is named like a secret, or a login before an {@code @}. Oracle's URLs have an {@code @} without one. */
    private static final Pattern SIGN_IN_URL = Pattern.compile(
            "(?i)(?:(?:pass|pwd|secret|token|credential)[\\w.-]{0,40}+|key|sig|signature)\\s*+=|password\\s++'"
                    + "|(?<!^jdbc:oracle:(?:thin|oci|oci8):)@");

    /** Longest first, so that no part of one is left by hiding another. */
    private final List<String> secrets;

    Secrets(String url, @Nullable String password) {
        List<String> found = new ArrayList<>(List.of(url));
        if (password != null) {
            found.add(password);
        }
        for (Matcher match = IN_URL.matcher(url); match.find(); ) {
            for (int group = 1; group <= match.groupCount(); group++) {
                if (match.group(group) != null) {
                    found.add(match.group(group));
                    found.add(decode(match.group(group)));
                }
            }
        }
        secrets = found.stream()
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** Whether a URL may hold a password. Drivers spell one in many ways, so a doubt counts as yes. */
    static boolean mayBeIn(String url) {
        return SIGN_IN_URL.matcher(url).find()
                || SIGN_IN_URL.matcher(decode(url)).find();
    }

    /** Another driver's message, without the URL and the passwords. */
    String scrub(String message) {
        String clean = message;
        for (String secret : secrets) {
            clean = clean.replace(secret, HIDDEN);
        }
        return clean;
    }

    /** A value in a URL without its percent escapes, or as it is if they are malformed. */
    static String decode(String value) {
        try {
            return URLDecoder.decode(value, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            return value;
        }
    }
}
