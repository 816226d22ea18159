package dev.asterism.engine.result;

import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.planner.limit.DeepStack;
import dev.asterism.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Uses a shelf only from our own threads, which nobody interrupts. An embedding program may interrupt a reader, and that
 * would close the file that holds the rows of every waiting result.
 */
public record UninterruptedShelf(Shelf shelf) implements Shelf {
    @Override
    public @Nullable Item put(Batch rows) {
        Item item = DeepStack.<@Nullable Item>call(() -> shelf.put(rows));
        return item == null ? null : new UninterruptedItem(item);
    }

    private record UninterruptedItem(Item item) implements Item {
        @Override
        public Batch read() {
            return DeepStack.call(item::read);
        }

        @Override
        public void remove() {
            DeepStack.call(() -> {
                item.remove();
                return true;
            });
        }
    }
}
