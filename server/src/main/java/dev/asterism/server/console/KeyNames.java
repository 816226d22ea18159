package dev.asterism.server.console;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Judges by names alone whether a column refers to another table's key. */
final class KeyNames {
    /** Words that call a column a key, and say nothing of what it is the key of. */
    private static final Set<String> PLAIN = Set.of("id", "key", "code", "no", "nr", "num", "number", "pk", "sk", "fk");

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final int LONGEST_PREFIX = 2;

    private KeyNames() {}

    /** True for {@code shop_id} and {@code shops.id}, {@code billing_customer} and {@code customer.id}, or {@code lo_custkey} and {@code c_custkey}. */
    static boolean suggest(String column, String table, String key) {
        List<String> own = subject(column);
        List<String> ofKey = subject(key);
        if (ofKey.isEmpty()) {
            List<String> ofTable = subject(table);
            return endsWith(own, ofTable)
                    || (!ofTable.isEmpty() && endsWith(own, ofTable.subList(ofTable.size() - 1, ofTable.size())));
        }
        return endsWith(own, ofKey) || (isPlainKey(key) && endsWith(own, subject(table)));
    }

    /** Whether a name ends in a word such as {@code id}. */
    static boolean isPlainKey(String column) {
        List<String> words = words(column);
        return !words.isEmpty() && PLAIN.contains(words.get(words.size() - 1));
    }

    /** A role for the table that a column refers to: {@code origin} for {@code origin_id}. Empty if the name has none. */
    static String role(String column) {
        return words(column).stream().filter(word -> !PLAIN.contains(word)).collect(Collectors.joining("_"));
    }

    /** The words that say what a name is about, in the singular, without a prefix such as {@code lo_}. */
    private static List<String> subject(String name) {
        List<String> words =
                words(name).stream().filter(word -> !PLAIN.contains(word)).toList();
        return words.stream()
                .skip(words.size() > 1 && words.get(0).length() <= LONGEST_PREFIX ? 1 : 0)
                .map(word -> word.replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh)es$|(?<!s)s$", ""))
                .toList();
    }

    private static List<String> words(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Breaks between words do not count, and a plain word may be joined on: {@code shopid} ends with {@code shop}. */
    private static boolean endsWith(List<String> words, List<String> end) {
        String wanted = String.join("", end);
        for (int first = 0; first < words.size() && !wanted.isEmpty(); first++) {
            String tail = String.join("", words.subList(first, words.size()));
            if (tail.equals(wanted) || (tail.startsWith(wanted) && PLAIN.contains(tail.substring(wanted.length())))) {
                return true;
            }
        }
        return false;
    }
}
