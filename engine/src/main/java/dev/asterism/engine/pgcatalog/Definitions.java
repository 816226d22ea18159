package dev.asterism.engine.pgcatalog;

import com.google.common.collect.Lists;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.system.Clauses;
import dev.asterism.planner.StoredQueries;
import dev.asterism.planner.bind.PortableText;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes definitions as PostgreSQL's functions give them, in SQL that both it and Asterism read. */
record Definitions(Reader reader) {
    /** A default, or the expression of a generated column. */
    static String value(String sql, List<ColumnDefinition> columns) {
        return Clauses.asDefault(PortableText.ofExpression(sql, Lists.transform(columns, ColumnDefinition::name)));
    }

    static String condition(String sql, List<ColumnDefinition> columns) {
        return "(" + PortableText.ofExpression(sql, Lists.transform(columns, ColumnDefinition::name)) + ")";
    }

    static boolean isUnique(KeyDefinition key) {
        return key.kind() != KeyDefinition.Kind.INDEX || key.isPartlyUnique();
    }

    String index(TableDefinition table, KeyDefinition key, boolean pretty) {
        return "CREATE %sINDEX %s ON %s USING btree %s%s"
                .formatted(
                        isUnique(key) ? "UNIQUE " : "",
                        Spelling.forPostgresql(key.name()),
                        pretty
                                ? names().relation(table.schema(), table.name())
                                : ObjectNames.qualified(table.schema(), table.name()),
                        columns(table, key.columnIds()),
                        key.partial() == null
                                ? ""
                                : " WHERE " + condition(key.partial().sql(), table.columns()));
    }

    /** PostgreSQL has no keys that are not enforced. The nearest is a foreign key that its present rows need not keep. */
    String constraint(ConstraintRow row, boolean pretty) {
        if (row.check() != null) {
            String condition = condition(row.check().sql(), row.columnsOfWhole());
            return "CHECK " + (pretty ? condition : "(" + condition + ")");
        }
        TableDefinition table = (TableDefinition) row.whole();
        if (row.key() != null) {
            return row.key().kind().name().replace('_', ' ') + " "
                    + columns(table, row.key().columnIds());
        }
        ForeignKeyDefinition key = Objects.requireNonNull(row.foreignKey());
        TableDefinition parent = reader.whole().table(key.parentTableId());
        return "FOREIGN KEY %s REFERENCES %s%s%s%s"
                .formatted(
                        columns(table, key.columnIds()),
                        names().relation(parent.schema(), parent.name()),
                        columns(parent, key.parentColumnIds()),
                        Clauses.actions(key),
                        key.enforced() ? "" : " NOT VALID");
    }

    /** Null for a role that may not see the view's text. */
    @Nullable
    String query(ViewDefinition view) {
        return view.sql().isEmpty()
                ? null
                : " " + reader.viewpoint().outside().queries().text(view).strip() + ";";
    }

    @Nullable
    String rule(ViewDefinition view) {
        String query = query(view);
        return query == null
                ? null
                : "CREATE RULE %s AS\n    ON SELECT TO %s DO INSTEAD %s"
                        .formatted(
                                Spelling.forPostgresql(RelationTables.VIEW_RULE),
                                ObjectNames.qualified(view.schema(), view.name()),
                                query);
    }

    /** Null for a function that is built in. */
    @Nullable
    String function(FunctionRow row) {
        return row.definition()
                .map(function -> "CREATE OR REPLACE FUNCTION %s(%s)\n RETURNS %s\n LANGUAGE sql\n %s%s\n%s\n"
                        .formatted(
                                ObjectNames.qualified(row.schema(), row.name()),
                                arguments(row, true),
                                result(row),
                                function.volatility(),
                                function.strict() ? " STRICT" : "",
                                Objects.requireNonNullElseGet(
                                        body(row), () -> "AS " + Clauses.dollarQuoted(function.body()))))
                .orElse(null);
    }

    String arguments(FunctionRow row, boolean withDefaults) {
        return Stream.concat(
                        row.parameters().stream()
                                .map(given -> parameter(given)
                                        + (withDefaults && given.defaultSql() != null
                                                ? " DEFAULT " + value(given.defaultSql(), List.of())
                                                : "")),
                        row.returnsSet()
                                ? Stream.empty()
                                : row.namedResults().stream().map(result -> "OUT " + parameter(result)))
                .collect(Collectors.joining(", "));
    }

    String result(FunctionRow row) {
        if (row.returnsSet() && !row.namedResults().isEmpty()) {
            return row.namedResults().stream().map(this::parameter).collect(Collectors.joining(", ", "TABLE(", ")"));
        }
        return (row.returnsSet() ? "SETOF " : "") + names().type(row.resultOid(), null);
    }

    /** Null unless the function has a body that is not in quotes. */
    @Nullable
    String body(FunctionRow row) {
        NamedObject function = row.object();
        if (function == null || !StoredQueries.isOne(function)) {
            return null;
        }
        String text = reader.viewpoint().outside().queries().text(function).strip();
        return function.as(FunctionDefinition.class).form() == FunctionDefinition.Form.RETURN
                ? "RETURN " + text
                : "BEGIN ATOMIC\n " + text + ";\nEND";
    }

    private String parameter(FunctionDefinition.Parameter parameter) {
        return (parameter.name().isEmpty() ? "" : Spelling.forPostgresql(parameter.name()) + " ")
                + names().type(Oids.of(parameter.type()), null);
    }

    private static String columns(TableDefinition table, List<Integer> ids) {
        return ids.stream()
                .map(id -> Spelling.forPostgresql(table.column(id).name()))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private ObjectNames names() {
        return new ObjectNames(reader);
    }
}
