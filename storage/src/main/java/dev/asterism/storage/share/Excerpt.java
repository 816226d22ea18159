package dev.asterism.storage.share;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.codec.CatalogCodec;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import java.io.Serializable;
import java.util.List;

/** A table's columns and some of its extents and tails, with their delete markers: what one process tells another to read. */
public final class Excerpt implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] edit;

    private Excerpt(byte[] edit) {
        this.edit = edit;
    }

    /** A table's columns, with no rows. */
    public static Excerpt ofNoRows(TableDefinition table) {
        return of(TableState.empty(table), List.of());
    }

    /** It has no keys, since it has no indexes. */
    static Excerpt of(TableState table, List<Part> parts) {
        TableDefinition bare = table.definition()
                .withKeys(List.of())
                .withForeignKeys(List.of())
                .withChecks(List.of());
        Stored.Edit.Builder edit = Stored.Edit.newBuilder()
                .setCatalog(CatalogCodec.difference(
                        DatabaseState.nothing().catalog(),
                        Catalog.of(List.of(bare.schema()), List.of(bare), List.of())));
        Stored.TableEdit.Builder stored = edit.addTablesBuilder().setTableId(table.id());
        parts.forEach(part -> TableEdits.addPart(stored, part, true));
        return new Excerpt(edit.build().toByteArray());
    }

    TableState open(TableEdits edits, Folder folder) {
        Stored.Edit parsed = Framing.parse(Stored.Edit.parser(), edit, folder, Journal.MANIFEST);
        DatabaseState nothing = DatabaseState.nothing();
        return edits.apply(nothing.withCatalog(CatalogCodec.apply(nothing.catalog(), parsed.getCatalog())), parsed)
                .table(parsed.getTables(0).getTableId());
    }
}
