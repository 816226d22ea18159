package dev.asterism.engine.definition;

import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.transaction.Transaction;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives views and stars their ids. */
public final class ViewIds {
    private ViewIds() {}

    /** A new view gets a new id, and a replacement keeps the old one. */
    public static ViewDefinition assign(ViewDefinition view, @Nullable ViewDefinition replaced, Store store) {
        return view.withId(replaced == null ? store.newTableId() : replaced.id());
    }

    /** Stores an id for each view that an earlier release left without one. */
    public static void complete(Store store) {
        List<ViewDefinition> lacking;
        try (Snapshot snapshot = store.snapshot()) {
            lacking = snapshot.catalog().views().stream()
                    .filter(view -> view.id() == ViewDefinition.NO_ID)
                    .toList();
        }
        if (lacking.isEmpty()) {
            return;
        }
        try (Transaction transaction = store.begin()) {
            transaction.changeCatalog(catalog -> catalog.edited(
                    catalog.schemas(),
                    List.of(),
                    List.of(),
                    Stream.concat(catalog.views().stream(), lacking.stream().map(view -> assign(view, null, store)))
                            .toList(),
                    catalog.attachments()));
            transaction.commit();
        }
    }
}
