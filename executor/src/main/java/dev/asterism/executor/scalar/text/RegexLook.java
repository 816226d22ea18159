package dev.asterism.executor.scalar.text;

/** A lookahead or a lookbehind, which is a search of its own from the place that it tests. */
final class RegexLook {
    final RegexMachine machine;
    private final RegexTree.Look look;
    private final int longest;

    RegexLook(RegexTree.Look look) {
        this.look = look;
        machine = new RegexMachine(look.body(), 0, !look.behind());
        longest = (int) Math.min(Integer.MAX_VALUE, look.body().longest());
    }

    /** The search is one of {@link #machine}. */
    boolean holdsAt(RegexSearch search, int offset) {
        if (!look.behind()) {
            return look.negated() != search.run(new RegexSearch.Goal(offset, offset, -1, true));
        }
        int start = search.textStart;
        int earliest =
                longest >= offset - start ? start : Math.max(start, ByteText.back(search.text, start, offset, longest));
        return look.negated() != search.run(new RegexSearch.Goal(earliest, offset, offset, true));
    }
}
