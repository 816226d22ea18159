package dev.asterism.planner.statement;

import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.type.DataType;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a statement says of a sequence. What it leaves out is null, or absent.
 *
 * @param numbers an empty value stands for {@code NO MINVALUE}, {@code NO MAXVALUE} or a bare {@code RESTART}
 * @param name for the sequence of an identity column
 */
public record SequenceOptions(
        @Nullable DataType type,
        Map<Key, Optional<Long>> numbers,
        @Nullable Boolean cycles,
        @Nullable QualifiedName name,
        @Nullable Owner owner) {
    public static final SequenceOptions NONE = new SequenceOptions(null, Map.of(), null, null, null);

    public enum Key {
        START,
        INCREMENT,
        MINVALUE,
        MAXVALUE,
        RESTART,
        CACHE
    }

    /** The column of {@code OWNED BY}. The table is null for {@code NONE}. */
    public record Owner(@Nullable QualifiedName table, String column) {}

    /** The options that make another sequence like this one. */
    public static SequenceOptions like(SequenceDefinition sequence) {
        return new SequenceOptions(
                null,
                Map.of(
                        Key.START,
                        Optional.of(sequence.start()),
                        Key.INCREMENT,
                        Optional.of(sequence.increment()),
                        Key.MINVALUE,
                        Optional.of(sequence.minimum()),
                        Key.MAXVALUE,
                        Optional.of(sequence.maximum())),
                sequence.cycles(),
                null,
                null);
    }

    public boolean has(Key key) {
        return numbers.containsKey(key);
    }

    public Optional<Long> get(Key key) {
        return numbers.getOrDefault(key, Optional.empty());
    }
}
