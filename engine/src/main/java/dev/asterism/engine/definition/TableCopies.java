package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.parser.StoredExpression;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.SequenceOptions;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.planner.statement.TableElement.Like.Part;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what {@code LIKE} adds to a new table. */
final class TableCopies {
    private TableCopies() {}

    /** The elements, with each {@code LIKE} replaced by those that it stands for. */
    static List<TableElement> expand(List<TableElement> elements, Execution execution) {
        return elements.stream()
                .flatMap(element ->
                        element instanceof TableElement.Like like ? copy(like, execution).stream() : Stream.of(element))
                .toList();
    }

    private static List<TableElement> copy(TableElement.Like like, Execution execution) {
        execution
                .securables()
                .find(Securable.Kind.TABLE, new ObjectName(like.source()))
                .ifPresent(source -> execution.guard().require(source.object(), source.name(), Privilege.SELECT));
        Names names = execution.names();
        List<TableElement> elements = new ArrayList<>();
        names.columns(like.source()).forEach(column -> elements.add(copy(column, like.parts(), names.catalog())));
        names.findTable(like.source())
                .map(table -> Renamer.withTexts(table, StoredExpression::unqualified))
                .ifPresent(table -> {
                    if (like.parts().contains(Part.CONSTRAINTS)) {
                        table.checks()
                                .forEach(check -> elements.add(new TableElement.Check(check.name(), check.sql())));
                    }
                    if (like.parts().contains(Part.INDEXES)) {
                        table.keys().forEach(key -> elements.add(copy(table, key)));
                        elements.add(new TableElement.Order(columnNames(table, table.sortColumnIds())));
                    }
                });
        return elements;
    }

    private static TableElement copy(ColumnDefinition column, Set<Part> parts, Catalog catalog) {
        ColumnDefinition.Identity identity = parts.contains(Part.IDENTITY) ? column.identity() : null;
        return new TableElement.Column(
                column.withIdentity(null)
                        .withFillValue(null)
                        .withDefaultSql(parts.contains(Part.DEFAULTS) ? column.defaultSql() : null)
                        .withGeneratedSql(
                                parts.contains(Part.GENERATED) && column.generatedSql() != null
                                        ? new StoredExpression(column.generatedSql()).unqualified()
                                        : null)
                        .withComment(parts.contains(Part.COMMENTS) ? column.comment() : null),
                identity == null
                        ? null
                        : new TableElement.Identity(
                                identity.always(),
                                SequenceOptions.like(catalog.findObject(identity.sequenceId())
                                        .orElseThrow()
                                        .as(SequenceDefinition.class))));
    }

    private static TableElement copy(TableDefinition table, KeyDefinition key) {
        List<String> columns = columnNames(table, key.columnIds());
        return switch (key.kind()) {
            case PRIMARY_KEY, UNIQUE ->
                new TableElement.Key(null, key.kind() == KeyDefinition.Kind.PRIMARY_KEY, columns, key.enforced());
            case UNIQUE_INDEX, INDEX ->
                new TableElement.Index(
                        null,
                        key.rejectsDuplicates() || key.isPartlyUnique(),
                        columns,
                        key.partial() == null ? null : key.partial().sql());
        };
    }

    private static List<String> columnNames(TableDefinition table, List<Integer> ids) {
        return ids.stream().map(id -> table.column(id).name()).toList();
    }
}
