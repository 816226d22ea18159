package dev.asterism.executor.scalar.text;

import com.google.re2j.Matcher;

/** Finds the matches of one expression in one text. */
interface RegexSearch {
    /** Looks for the first match that starts at an offset or later. */
    boolean find(int from);

    /** Where a group of the last match starts; negative if it took no part. Group 0 is the whole match. */
    int start(int group);

    int end(int group);

    static RegexSearch of(Matcher matcher) {
        return new RegexSearch() {
            @Override
            public boolean find(int from) {
                return matcher.find(from);
            }

            @Override
            public int start(int group) {
                return matcher.start(group);
            }

            @Override
            public int end(int group) {
                return matcher.end(group);
            }
        };
    }
}
