package dev.asterism.storage.journal;

import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.format.Stored;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The counters of a store's sequences. Of two positions that the log has for one, the later counts. */
public final class SequenceCounters {
    private final Map<Long, SequenceCounter> counters = new ConcurrentHashMap<>();

    public SequenceCounter of(SequenceDefinition sequence) {
        return counters.computeIfAbsent(
                sequence.counterId(), id -> new SequenceCounter(new SequenceCounter.Position(sequence.first(), false)));
    }

    /** Adds a position to an edit for each sequence among some objects. */
    public void addTo(
            Stored.Edit.Builder edit,
            Stream<NamedObject> objects,
            Function<SequenceCounter, SequenceCounter.Position> position) {
        objects.forEach(object -> {
            if (object.definition() instanceof SequenceDefinition sequence) {
                add(edit, sequence, position.apply(of(sequence)));
            }
        });
    }

    public static Stored.Edit.Builder add(
            Stored.Edit.Builder edit, SequenceDefinition sequence, SequenceCounter.Position position) {
        edit.addPositionsBuilder()
                .setCounterId(sequence.counterId())
                .setValue(position.value())
                .setCalled(position.called());
        return edit;
    }

    void recover(Stored.SequencePosition stored) {
        counters.put(
                stored.getCounterId(),
                new SequenceCounter(new SequenceCounter.Position(stored.getValue(), stored.getCalled())));
    }
}
