package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.BatchReader;
import java.util.List;
import java.util.stream.Collectors;

/** Checks the rows of a materialized view against its unique indexes. */
final class UniqueRows {
    private UniqueRows() {}

    static void require(ViewDefinition view, Execution execution) {
        TableDefinition indexed =
                Materialization.indexed(view, execution.catalog()).orElseThrow();
        indexed.keys().stream()
                .filter(KeyDefinition::rejectsDuplicates)
                .forEach(index -> require(indexed, index, execution));
    }

    /** It sees what the transaction has written so far. */
    static void require(TableDefinition view, KeyDefinition index, Execution execution) {
        List<String> names =
                index.columnIds().stream().map(id -> view.column(id).name()).toList();
        String sql = "SELECT 1 FROM %s.%s WHERE %s GROUP BY %s HAVING count(*) > 1 LIMIT 1"
                .formatted(
                        Spelling.of(view.schema()),
                        Spelling.of(view.name()),
                        names.stream()
                                .map(name -> Spelling.of(name) + " IS NOT NULL")
                                .collect(Collectors.joining(" AND ")),
                        Spelling.list(names));
        try (Execution next = execution.withParameters(List.of())) {
            next.actAsOwnerOf(view);
            Statement.Query query = (Statement.Query) next.planner().parse(sql);
            try (BatchReader duplicates =
                    next.runs().open(next.plans().ofQuery(query).plan(), query.syntax())) {
                if (duplicates.next() != null) {
                    throw new AsterismException(
                            SqlState.UNIQUE_VIOLATION,
                            "materialized view \"%s\" has rows with the same (%s), which unique index \"%s\" forbids"
                                    .formatted(view.name(), String.join(", ", names), index.name()));
                }
            }
        }
    }
}
