package dev.asterism.calcite;

import com.google.common.base.Suppliers;
import java.sql.ResultSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaVersion;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** The tables, views and stars of one schema. */
final class AsterismSchema extends AbstractSchema {
    private final AsterismConvention convention;
    private final String name;
    private final Supplier<Map<String, Table>> tables = Suppliers.memoize(this::listTables);

    AsterismSchema(AsterismConvention convention, String name) {
        this.convention = convention;
        this.name = name;
    }

    /** Calcite takes a snapshot for each statement, so each is planned with the catalog and the row counts of its time. */
    @Override
    public Schema snapshot(SchemaVersion version) {
        return new AsterismSchema(convention, name);
    }

    @Override
    public boolean isMutable() {
        return false;
    }

    @Override
    protected Map<String, Table> getTableMap() {
        return tables.get();
    }

    private Map<String, Table> listTables() {
        return convention.database().call(connection -> {
            Map<String, Table> found = new LinkedHashMap<>();
            try (ResultSet rows = connection.getMetaData().getTables(null, Database.exactly(name), "%", null)) {
                while (rows.next()) {
                    String table = rows.getString("TABLE_NAME");
                    found.put(
                            table,
                            new AsterismTable(
                                    convention,
                                    name,
                                    table,
                                    rows.getString("TABLE_TYPE").endsWith("VIEW")));
                }
            }
            return found;
        });
    }
}
