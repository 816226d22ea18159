package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.engine.system.InformationSchema;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code SHOW TABLES}: the tables and views of one schema. */
record ShowTablesCommand(Statement.ShowTables show) implements TextReport {
    @Override
    public List<String> labels() {
        return List.of("table_name", "table_type");
    }

    @Override
    public List<List<@Nullable Object>> rows(Execution execution) {
        Names names = execution.names();
        String written = Objects.requireNonNullElse(show.schema(), names.defaultSchema());
        execution.guard().requireUsage(written);
        Optional<AttachmentDefinition> attachment = names.catalog().findAttachment(written);
        if (attachment.isPresent()) {
            return execution.attached().tableNames(attachment.get()).stream()
                    .filter(name -> execution
                            .guard()
                            .rights()
                            .knows(Securable.attachedTable(Catalog.fold(written), null, name)))
                    .map(name -> BoxedRows.row(name, InformationSchema.FOREIGN))
                    .toList();
        }
        if (SystemSchemas.isOne(written)) {
            return SystemSchemas.ALL.in(Catalog.fold(written)).keySet().stream()
                    .sorted()
                    .map(name -> BoxedRows.row(name, InformationSchema.SYSTEM_VIEW))
                    .toList();
        }
        String schema = names.schema(written);
        return InformationSchema.listings(execution.visibleCatalog())
                .filter(listing -> Names.same(listing.schema(), schema)
                        || (show.schema() == null && listing.schema().equals(names.temporarySchema())))
                .map(listing -> BoxedRows.row(listing.name(), listing.type()))
                .toList();
    }
}
