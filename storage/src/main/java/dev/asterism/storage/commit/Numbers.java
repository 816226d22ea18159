package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.SequenceCounter;
import dev.asterism.storage.journal.SequenceCounters;

/** Gives out the numbers of sequences. A rollback does not give them back. Any thread may call this. */
public final class Numbers {
    private final Committer committer;
    private final SequenceCounters counters;

    public Numbers(Committer committer) {
        this.committer = committer;
        this.counters = committer.journal().counters();
    }

    /** A number that is never given again, even after a crash. */
    public long next(NamedObject sequence) {
        SequenceDefinition definition = sequence.as(SequenceDefinition.class);
        SequenceCounter counter = counters.of(definition);
        return counter.drawCovered(sequence)
                .orElseGet(() ->
                        committer.inOrder(() -> counter.drawCovered(sequence).orElseGet(() -> {
                            long number = counter.draw(sequence, 1)[0];
                            SequenceCounter.Cover cover = counter.nextCover(definition);
                            log(definition, cover.position());
                            counter.rely(cover);
                            return number;
                        })));
    }

    /** Numbers for new rows of the identity column that has this sequence. They become durable with the rows. */
    public long[] forRows(NamedObject sequence, int count) {
        return counters.of(sequence.as(SequenceDefinition.class)).draw(sequence, count);
    }

    public SequenceCounter.Position position(SequenceDefinition sequence) {
        return counters.of(sequence).position();
    }

    /** Moves a sequence, durably. */
    public void set(SequenceDefinition sequence, SequenceCounter.Position position) {
        committer.inOrder(() -> {
            counters.of(sequence).set(position);
            log(sequence, position);
            return position;
        });
    }

    private void log(SequenceDefinition sequence, SequenceCounter.Position position) {
        committer.logAndSync(SequenceCounters.add(Stored.Edit.newBuilder(), sequence, position));
    }
}
