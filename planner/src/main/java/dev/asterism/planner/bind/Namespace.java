package dev.asterism.planner.bind;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.FileScanNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.schema.AttachedTables;
import dev.asterism.planner.schema.FileRelation;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The tables and views that a statement may name, and a record of those that it does. */
public final class Namespace {
    private static final String TEMPORARY_SCHEMA = "pg_temp";

    private final Snapshot snapshot;
    private final String defaultSchema;
    private final @Nullable String temporarySchema;
    private final List<SystemTable> systemTables;
    private final AttachedTables attachedTables;
    private final FileRelations files;
    private final Set<RelationName> used = new LinkedHashSet<>();
    private final Map<SqlParserPos, String> impliedSchemas = new HashMap<>();
    private final Deque<RelationName> openViews = new ArrayDeque<>();
    private final Set<BoundQuery.Source> usedColumns = new HashSet<>();
    private final Map<Long, Integer> columnLimits = new HashMap<>();
    private final Map<String, List<String>> attachedColumns = new HashMap<>();

    /** A view does not see the columns that its tables gained after it was made. */
    private Map<Long, Integer> limitsOfView = Map.of();

    private Map<String, List<String>> attachedColumnsOfView = Map.of();
    private int viewDepth;
    private int fileCalls;

    public Namespace(
            Snapshot snapshot,
            String defaultSchema,
            @Nullable String temporarySchema,
            List<SystemTable> systemTables,
            AttachedTables attachedTables,
            FileRelations files) {
        this.files = files;
        this.attachedTables = attachedTables;
        this.temporarySchema = temporarySchema;
        this.snapshot = snapshot;
        this.defaultSchema = defaultSchema;
        this.systemTables = systemTables;
    }

    /** The tables and views that the statement itself names. */
    public List<RelationName> used() {
        return List.copyOf(used);
    }

    /** For each table that the statement itself names, the id that its next column will have. */
    public Map<Long, Integer> columnLimits() {
        return Map.copyOf(columnLimits);
    }

    /** For each attached table and each file that the statement itself names, the names of its columns. */
    public Map<String, List<String>> attachedColumns() {
        return Map.copyOf(attachedColumns);
    }

    /** The schema of each name that the statement wrote without one. */
    public Map<SqlParserPos, String> impliedSchemas() {
        return impliedSchemas;
    }

    /** The columns of tables and views that the statement itself reads. */
    public Set<BoundQuery.Source> usedColumns() {
        return usedColumns;
    }

    void noteUse(Field field) {
        if (viewDepth == 0 && field.source() != null) {
            usedColumns.add(field.source());
        }
    }

    /** Notes that a view is being defined, so that its query cannot use it. */
    public void defining(RelationName view) {
        openViews.addLast(view);
    }

    /** The table that a statement changes. */
    public TableDefinition target(QualifiedName name) {
        String schema = schemaOf(name);
        snapshot.catalog().findAttachment(schema).ifPresent(attachment -> {
            throw attachment.readOnly();
        });
        if (snapshot.catalog().findView(schema, name.name()).isPresent()
                || findSystemTable(schema, name.name()).isPresent()) {
            throw AsterismException.unsupported("changing the rows of view \"" + name + "\"");
        }
        return snapshot.catalog()
                .findTable(schema, name.name())
                .orElseThrow(() -> new AsterismException(SqlState.UNDEFINED_TABLE, missing(name)));
    }

    /** A temporary table hides any other of its name. */
    private String schemaOf(QualifiedName name) {
        boolean temporary = temporarySchema != null
                && (name.schema() == null
                        ? snapshot.catalog()
                                .findTable(temporarySchema, name.name())
                                .isPresent()
                        : Names.same(name.schema(), TEMPORARY_SCHEMA));
        return temporary ? Objects.requireNonNull(temporarySchema) : name.schemaOr(defaultSchema);
    }

    /** The rows of the table that a statement changes. Each has its id as a last field, which has no name. */
    FromItem readTarget(SqlIdentifier identifier, Binding binding) {
        TableDefinition table = target(Names.relation(identifier));
        List<ColumnDefinition> columns = new ArrayList<>(table.columns());
        columns.add(new ColumnDefinition(ScanExec.ScanColumn.ROW_ID, "$row", DataType.BIGINT, false, null, null));
        StoredTable stored = new StoredTable(table.withColumns(columns), snapshot.data(table.id()));
        return item(scan(stored, binding), new RelationName(table.schema(), table.name()), table.columns(), List.of());
    }

    /** The rows of a table or a view, under its own name. */
    FromItem read(SqlIdentifier identifier, Binding binding) {
        AttachedRead.Name attached = attachedName(identifier);
        if (attached != null) {
            return readAttached(attached, identifier, binding);
        }
        QualifiedName name = Names.relation(identifier);
        String schema = schemaOf(name);

        Optional<TableDefinition> table = snapshot.catalog().findTable(schema, name.name());
        if (table.isPresent()) {
            TableDefinition definition = table.get();
            RelationName found = noteUse(identifier, definition.schema(), definition.name());
            StoredTable stored = new StoredTable(definition, snapshot.data(definition.id()));
            if (viewDepth == 0) {
                columnLimits.put(definition.id(), definition.nextColumnId());
            }
            int limit = limitsOfView.getOrDefault(definition.id(), Integer.MAX_VALUE);
            List<ColumnDefinition> visible = definition.columns().stream()
                    .takeWhile(column -> column.id() < limit)
                    .toList();
            List<Integer> key = primaryKey(definition);
            return item(
                    scan(stored, binding),
                    found,
                    visible,
                    key.stream().allMatch(position -> position < visible.size()) ? key : List.of());
        }
        Optional<ViewDefinition> view = snapshot.catalog().findView(schema, name.name());
        if (view.isPresent()) {
            RelationName found =
                    noteUse(identifier, view.get().schema(), view.get().name());
            return item(
                    expand(view.get(), identifier, binding), found, view.get().columns(), List.of());
        }
        SystemTable system = findSystemTable(schema, name.name())
                .orElseThrow(() -> Problems.at(SqlState.UNDEFINED_TABLE, missing(name), identifier));
        RelationName found = noteUse(identifier, system.schema(), system.name());
        return item(
                binding.plans()
                        .scan(
                                system.columns(),
                                Integer::valueOf,
                                read -> new SystemScanNode(binding.plans().cluster, system, read)),
                found,
                system.columns(),
                List.of());
    }

    /** Reads {@code database.[schema.]table}; null if the name is not in an attached database. */
    private AttachedRead.@Nullable Name attachedName(SqlIdentifier identifier) {
        List<String> parts = identifier.names;
        boolean withSchema = parts.size() == 3 && !Names.same(parts.get(0), Names.CATALOG);
        return snapshot.catalog()
                .findAttachment(withSchema ? parts.get(0) : schemaOf(Names.relation(identifier)))
                .map(found -> new AttachedRead.Name(
                        found.name(), withSchema ? parts.get(1) : null, parts.get(parts.size() - 1)))
                .orElse(null);
    }

    private FromItem readAttached(AttachedRead.Name name, SqlIdentifier identifier, Binding binding) {
        AttachedTable table = attachedTables
                .find(name)
                .orElseThrow(() ->
                        Problems.at(SqlState.UNDEFINED_TABLE, "table \"" + name + "\" does not exist", identifier));
        if (viewDepth == 0) {
            attachedColumns.put(
                    name.toString(),
                    table.columns().stream().map(AttachedRead.Column::name).toList());
        }
        List<String> known = attachedColumnsOfView.get(name.toString());
        AttachedTable visible = known == null ? table : table.keeping(known);
        return item(
                binding.plans()
                        .scan(
                                visible.definitions(),
                                visible.columns()::get,
                                read -> new AttachedScanNode(binding.plans().cluster, visible, read)),
                noteUse(identifier, name.database(), table.spelling()),
                visible.definitions(),
                List.of());
    }

    /** The rows of {@code read_csv} or {@code read_parquet}, under the function's name. */
    FromItem readFiles(FunctionCall call, Binding binding) {
        FileRelation relation = FileCalls.describe(call, files);
        List<String> names =
                relation.columns().stream().map(ColumnDefinition::name).toList();
        fileCalls++;
        if (viewDepth == 0) {
            attachedColumns.put(relation.source(), names);
        }
        List<String> known = attachedColumnsOfView.get(relation.source());
        List<Field> fields = known == null
                ? relation.columns().stream()
                        .map(column -> new Field(column.name(), column.id(), null))
                        .toList()
                : FileCalls.fieldsOfView(relation, known, call);
        return binding.plans()
                .scan(
                        relation.columns(),
                        Integer::valueOf,
                        read -> new FileScanNode(binding.plans().cluster, relation, read))
                .named(fields, new Range(null, call.name(), fields, List.of()));
    }

    private static FromItem scan(StoredTable table, Binding binding) {
        List<ColumnDefinition> columns = table.definition().columns();
        return binding.plans().scan(columns, columns::get, read -> new ScanNode(binding.plans().cluster, table, read));
    }

    private FromItem expand(ViewDefinition view, SqlIdentifier use, Binding binding) {
        if (openViews.stream()
                .anyMatch(open -> Names.same(open.schema(), view.schema()) && Names.same(open.name(), view.name()))) {
            throw Problems.at(SqlState.INVALID_RECURSION, "view \"" + view.name() + "\" would depend on itself", use);
        }
        int fileCallsBefore = fileCalls;
        viewDepth++;
        BoundQuery query = query(view, binding);
        viewDepth--;
        if (query.columns().size() != view.columns().size()) {
            throw Problems.at(
                    SqlState.UNDEFINED_COLUMN,
                    "an attached table has lost a column of view \"" + view.name() + "\"; create the view again",
                    use);
        }
        if (fileCalls > fileCallsBefore) {
            FileCalls.requireSameValues(view, query);
        }
        return FromItem.of(
                Coercions.convert(
                        query,
                        view.columns().stream().map(ColumnDefinition::type).toList()),
                null,
                binding);
    }

    BoundQuery query(ViewDefinition view, Binding binding) {
        openViews.addLast(new RelationName(view.schema(), view.name()));
        Map<Long, Integer> outside = limitsOfView;
        Map<String, List<String>> attachedOutside = attachedColumnsOfView;
        limitsOfView = view.columnLimits();
        attachedColumnsOfView = view.attachedColumns();
        BoundQuery query = binding.query(StatementParser.query(view.sql()), Environment.EMPTY);
        limitsOfView = outside;
        attachedColumnsOfView = attachedOutside;
        openViews.removeLast();
        return query;
    }

    private RelationName noteUse(SqlIdentifier identifier, String schema, String name) {
        RelationName relation = new RelationName(schema, name);
        if (viewDepth == 0) {
            used.add(relation);
            if (identifier.isSimple()) {
                impliedSchemas.put(identifier.getParserPosition(), schema);
            }
        }
        return relation;
    }

    private Optional<SystemTable> findSystemTable(String schema, String name) {
        return systemTables.stream()
                .filter(table -> Names.same(table.schema(), schema) && Names.same(table.name(), name))
                .findFirst();
    }

    private static String missing(QualifiedName name) {
        return "table \"" + name + "\" does not exist";
    }

    private static List<Integer> primaryKey(TableDefinition table) {
        List<Integer> ids = table.columns().stream().map(ColumnDefinition::id).toList();
        return table.keys().stream()
                .filter(key -> key.kind() == KeyDefinition.Kind.PRIMARY_KEY && key.enforced())
                .flatMap(key -> key.columnIds().stream())
                .map(ids::indexOf)
                .toList();
    }

    static FromItem item(FromItem rows, RelationName name, List<ColumnDefinition> columns, List<Integer> primaryKey) {
        List<Field> fields = new ArrayList<>();
        for (ColumnDefinition column : columns) {
            fields.add(new Field(
                    column.name(),
                    fields.size(),
                    new BoundQuery.Source(name, column.name(), column.identity() != null)));
        }
        return rows.named(fields, new Range(name.schema(), name.name(), fields, primaryKey));
    }
}
