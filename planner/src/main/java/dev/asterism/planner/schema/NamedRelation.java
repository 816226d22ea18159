package dev.asterism.planner.schema;

import com.google.common.hash.Hashing;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.privilege.Securable;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A table, a view or a star, as a name finds it. */
public sealed interface NamedRelation permits AttachedTable, StoredTable, StoredView, SystemTable {
    /**
     * Stays the same for as long as the relation exists, and is never another's. The catalog stores a positive id for
     * each of its own relations. The others have a negative one, which comes of their names.
     */
    long id();

    RelationName fullName();

    List<ColumnDefinition> definitions();

    default Securable securable() {
        return Securable.table(id());
    }

    static long idOfName(String name) {
        return Hashing.farmHashFingerprint64()
                        .hashString(Catalog.fold(name), StandardCharsets.UTF_8)
                        .asLong()
                | Long.MIN_VALUE;
    }
}
