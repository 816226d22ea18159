package dev.asterism.storage.block;

/** The rows from {@code from} up to, but without, {@code to}. */
public record Span(int from, int to) {
    public static final Span EMPTY = new Span(0, 0);

    public boolean isEmpty() {
        return to <= from;
    }
}
