package dev.asterism.executor.scalar.format;

import java.util.List;
import java.util.Locale;

/** Ways to spell a whole number. */
final class Numerals {
    static final int LARGEST_ROMAN = 3999;

    private static final int[] ROMAN_VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    private static final List<String> ROMAN_LETTERS = List.of("M CM D CD C XC L XL X IX V IV I".split(" "));

    private Numerals() {}

    static String roman(long value) {
        StringBuilder letters = new StringBuilder();
        long rest = value;
        for (int i = 0; i < ROMAN_VALUES.length; i++) {
            letters.append(ROMAN_LETTERS.get(i).repeat((int) (rest / ROMAN_VALUES[i])));
            rest %= ROMAN_VALUES[i];
        }
        return letters.toString();
    }

    /** The English ordinal's ending, in capitals. */
    static String ordinalSuffix(long value) {
        int lastTwo = (int) Math.abs(value % 100);
        return switch (lastTwo / 10 == 1 ? 0 : lastTwo % 10) {
            case 1 -> "ST";
            case 2 -> "ND";
            case 3 -> "RD";
            default -> "TH";
        };
    }

    /** Puts a word in capitals, in lower case or in title case, as its keyword was written. */
    static String inCaseOf(String keyword, String word) {
        if (Character.isLowerCase(keyword.charAt(0))) {
            return word.toLowerCase(Locale.ROOT);
        }
        boolean title = keyword.length() > 1 && Character.isLowerCase(keyword.charAt(1)) && !word.isEmpty();
        return title ? word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT) : word;
    }
}
