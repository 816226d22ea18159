package dev.asterism.engine.execution;

import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.schema.StoredView;
import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks the planner's {@link SearchPath} for what a command needs, or fails with a message about the name as it was written.
 *
 * @param temporarySchema where the session's temporary tables are; null if it has never made one
 */
public record Names(SearchPath path, @Nullable String temporarySchema) {
    public Catalog catalog() {
        return path.catalog();
    }

    public String defaultSchema() {
        return path.defaultSchema();
    }

    /** The schemas in which a name is looked for, in order. */
    public List<String> searchPath(QualifiedName name) {
        return path.schemasFor(name).stream()
                .filter(schema -> !SearchPath.isTemporary(schema) || schema.equals(temporarySchema))
                .toList();
    }

    public Optional<TableDefinition> findTable(QualifiedName name) {
        return path.findOwn(name).map(found -> found instanceof StoredTable table ? table.definition() : null);
    }

    public Optional<ViewDefinition> findView(QualifiedName name) {
        return path.findOwn(name).map(found -> found instanceof StoredView view ? view.definition() : null);
    }

    /** Tells whether a new table or view could not have this name. A temporary table may hide a permanent one. */
    public boolean isTaken(QualifiedName name, boolean temporary) {
        return exists(
                new QualifiedName(temporary ? SearchPath.TEMPORARY : name.schemaOr(defaultSchema()), name.name()));
    }

    public boolean exists(QualifiedName name) {
        return path.findOwn(name)
                .filter(found -> !(found instanceof SystemTable))
                .isPresent();
    }

    public TableDefinition table(QualifiedName name) {
        requireNotStar(name, "table");
        NamedRelation found = path.findOwn(name)
                .orElseThrow(() -> path.findAttachment(name)
                        .map(AttachmentDefinition::readOnly)
                        .orElseGet(() -> missing("table", name)));
        if (!(found instanceof StoredTable table)) {
            throw new AsterismException(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is a view, not a table".formatted(name));
        }
        return table.definition();
    }

    public ViewDefinition view(QualifiedName name) {
        requireNotSystem(name.schemaOr(defaultSchema()));
        if (findTable(name).isPresent()) {
            throw new AsterismException(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is a table, not a view".formatted(name));
        }
        requireNotStar(name, "view");
        ViewDefinition view = findView(name).orElseThrow(() -> missing("view", name));
        if (kindOf(view) == Statement.ObjectKind.MATERIALIZED_VIEW) {
            throw new AsterismException(
                    SqlState.WRONG_OBJECT_TYPE, "\"%s\" is a materialized view, not a view".formatted(name));
        }
        return view;
    }

    public ViewDefinition materializedView(QualifiedName name) {
        return findView(name)
                .filter(view -> kindOf(view) == Statement.ObjectKind.MATERIALIZED_VIEW)
                .orElseThrow(() -> exists(name)
                        ? new AsterismException(
                                SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not a materialized view".formatted(name))
                        : missing("materialized view", name));
    }

    public Statement.ObjectKind kindOf(ViewDefinition view) {
        if (view.star() != null) {
            return Statement.ObjectKind.STAR;
        }
        return Materialization.of(view.id(), catalog()).isPresent()
                ? Statement.ObjectKind.MATERIALIZED_VIEW
                : Statement.ObjectKind.VIEW;
    }

    /** A star schema, as the view that shows it flat. */
    public ViewDefinition star(QualifiedName name) {
        return findStar(name)
                .orElseThrow(() -> exists(name)
                        ? new AsterismException(
                                SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not a star schema".formatted(name))
                        : missing("star schema", name));
    }

    private Optional<ViewDefinition> findStar(QualifiedName name) {
        return findView(name).filter(view -> view.star() != null);
    }

    private void requireNotStar(QualifiedName name, String wanted) {
        if (findStar(name).isPresent()) {
            throw new AsterismException(
                    SqlState.WRONG_OBJECT_TYPE, "\"%s\" is a star schema, not a %s".formatted(name, wanted));
        }
    }

    /** The columns of any relation, also of an attached database. */
    public List<ColumnDefinition> columns(QualifiedName name) {
        return path.find(name).orElseThrow(() -> missing("table", name)).definitions();
    }

    /** A schema that holds users' tables, as its name was spelled when it was made. */
    public String schema(String name) {
        requireNotSystem(name);
        requireNotTemporary(name);
        catalog().findAttachment(name).ifPresent(attachment -> {
            throw attachment.readOnly();
        });
        return path.findSchema(name).orElseThrow(() -> path.missingSchema(name));
    }

    /** The full name for a new table or view, which must be free. */
    public RelationName unused(QualifiedName name, boolean temporary) {
        if (isTaken(name, temporary)) {
            throw new AsterismException(SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists".formatted(name));
        }
        return place(name, temporary);
    }

    /** The full name for something new. */
    RelationName place(QualifiedName name, boolean temporary) {
        if (!temporary) {
            return new RelationName(schema(name.schemaOr(defaultSchema())), name.name());
        }
        if (!same(name.schemaOr(SearchPath.TEMPORARY), SearchPath.TEMPORARY)) {
            throw new AsterismException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "temporary table \"%s\" cannot be put in a schema".formatted(name));
        }
        return new RelationName(Objects.requireNonNull(temporarySchema), name.name());
    }

    /** The named columns of a table, none of them twice. */
    public static List<ColumnDefinition> columns(TableDefinition table, List<String> names) {
        requireDistinct(names);
        return names.stream()
                .map(name -> column(table.name(), table.columns(), name))
                .toList();
    }

    public static ColumnDefinition column(String relation, List<ColumnDefinition> columns, String name) {
        return columns.stream()
                .filter(column -> same(column.name(), name))
                .findFirst()
                .orElseThrow(() -> new AsterismException(
                                SqlState.UNDEFINED_COLUMN,
                                "column \"%s\" of \"%s\" does not exist".formatted(name, relation))
                        .withHint(Suggestions.offerColumn(
                                name,
                                columns.stream().map(ColumnDefinition::name).toList())));
    }

    public static void requireDistinct(List<String> columnNames) {
        Set<String> seen = new HashSet<>();
        for (String name : columnNames) {
            if (!seen.add(Catalog.fold(name))) {
                throw new AsterismException(
                        SqlState.DUPLICATE_COLUMN, "column \"%s\" is named more than once".formatted(name));
            }
        }
    }

    public static boolean same(String name, String other) {
        return Catalog.fold(name).equals(Catalog.fold(other));
    }

    public static void requireNotTemporary(String schema) {
        if (SearchPath.isTemporary(schema)) {
            throw new AsterismException(
                    SqlState.NOT_ALLOWED, "schema \"%s\" is kept for CREATE TEMPORARY TABLE".formatted(schema));
        }
    }

    private static void requireNotSystem(String schema) {
        if (SystemSchemas.isOne(schema)) {
            throw new AsterismException(SqlState.NOT_ALLOWED, Catalog.fold(schema) + " cannot be changed");
        }
    }

    private AsterismException missing(String kind, QualifiedName name) {
        return path.missing(kind, name, List.of());
    }
}
