package dev.asterism.planner.bind;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.FileScanNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.FileRelation;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.schema.StoredView;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Turns the relations that a statement names into rows, and keeps a record of them. */
public final class Namespace {
    private final SearchPath path;
    private final FileRelations files;
    private final AccessRecorder access;
    private final RowSecurity security;
    private final Set<RelationName> used = new LinkedHashSet<>();
    private final Deque<RelationName> openViews = new ArrayDeque<>();
    private final Map<Long, Integer> columnLimits = new HashMap<>();
    private final Map<String, List<String>> attachedColumns = new HashMap<>();

    /** A view does not see the columns that its tables gained after it was made. */
    private Map<Long, Integer> limitsOfView = Map.of();

    private Map<String, List<String>> attachedColumnsOfView = Map.of();

    /** A stored text goes on calling the functions that it was made with, whatever overloads came later. */
    private List<Long> usesOfView = List.of();

    private @Nullable Mentions mentions;
    private int functionDepth;
    private int viewDepth;
    private int fileCalls;

    public Namespace(SearchPath path, FileRelations files, Authority authority) {
        this.path = path;
        this.files = files;
        this.access = new AccessRecorder(authority, path);
        this.security = new RowSecurity(access, path);
    }

    public SearchPath path() {
        return path;
    }

    public void recordMentions() {
        mentions = new Mentions();
    }

    public Mentions mentions() {
        return Objects.requireNonNull(mentions);
    }

    void mention(Consumer<Mentions> note) {
        if (mentions != null && isOwnText()) {
            note.accept(mentions);
        }
    }

    private boolean isOwnText() {
        return viewDepth == 0 && functionDepth == 0;
    }

    /** The functions in SQL that have a name. A body also finds those of its own schema. */
    List<NamedObject> functions(QualifiedName name, @Nullable String schemaOfCaller) {
        List<NamedObject> found = path.findObjects(FunctionDefinition.class, security.pinned(name));
        if (found.isEmpty() && name.schema() == null && schemaOfCaller != null) {
            return path.findObjects(FunctionDefinition.class, new QualifiedName(schemaOfCaller, name.name()));
        }
        List<NamedObject> known = found.stream()
                .filter(function -> usesOfView.contains(function.id()))
                .toList();
        return known.isEmpty() && security.looksUp() ? found : known;
    }

    /** Binds a function's body: for a call of it, or as the text that is being defined. */
    <T> T inBody(NamedObject function, boolean called, Supplier<T> binder) {
        Map<Long, Integer> outside = limitsOfView;
        Map<String, List<String>> attachedOutside = attachedColumnsOfView;
        List<Long> usesOutside = usesOfView;
        limitsOfView = function.as(FunctionDefinition.class).columnLimits();
        attachedColumnsOfView = Map.of();
        usesOfView = function.uses();
        functionDepth += called ? 1 : 0;
        try {
            return called ? security.inCall(function, binder) : binder.get();
        } finally {
            functionDepth -= called ? 1 : 0;
            limitsOfView = outside;
            attachedColumnsOfView = attachedOutside;
            usesOfView = usesOutside;
        }
    }

    public AccessRecorder access() {
        return access;
    }

    public RowSecurity security() {
        return security;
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

    void noteUse(Field field) {
        access.noteUse(field);
        BoundQuery.Source source = field.source();
        if (source != null) {
            mention(noted -> noted.reads.add(source));
        }
    }

    /** Notes that a view is being defined, so that its query cannot use it. */
    public void defining(RelationName view) {
        openViews.addLast(view);
    }

    /** The table that a statement changes. */
    public StoredTable target(QualifiedName name) {
        access.lookUp(name);
        path.findAttachment(name).ifPresent(attachment -> {
            throw attachment.readOnly();
        });
        NamedRelation found = path.findOwn(name).orElseThrow(() -> path.missing("table", name, List.of()));
        if (!(found instanceof StoredTable table)) {
            throw AsterismException.unsupported("changing the rows of view \"" + name + "\"");
        }
        access.target(table);
        return table;
    }

    /** The rows of the table that a statement changes. Each has its id as a last field, which has no name. */
    FromItem readTarget(SqlIdentifier identifier, Binding binding) {
        StoredTable target = target(Names.relation(identifier));
        TableDefinition table = target.definition();

        List<ColumnDefinition> columns = new ArrayList<>(table.columns());
        columns.add(new ColumnDefinition(ScanExec.ScanColumn.ROW_ID, "$row", DataType.BIGINT, false, null, null));
        StoredTable stored = new StoredTable(table.withColumns(columns), target.data());
        return security.changeable(item(scan(stored, binding), target.fullName(), table.columns(), List.of()), binding);
    }

    /** The rows of a table or a view, under its own name. The name is none of those of {@code WITH}. */
    FromItem read(SqlIdentifier identifier, Environment environment, Binding binding) {
        return security.read(
                identifier, () -> find(identifier, environment), found -> rowsOf(found, identifier, binding), binding);
    }

    private FromItem rowsOf(NamedRelation found, SqlIdentifier identifier, Binding binding) {
        RelationName name = found.fullName();

        if (isOwnText()) {
            used.add(name);
        }
        mention(noted -> noted.tables.put(identifier, new Mentions.Table(found, visible(found))));
        if (found instanceof StoredTable table) {
            return readStored(table, binding);
        } else if (found instanceof AttachedTable table) {
            return readAttached(table, binding);
        }
        if (found instanceof SystemTable table) {
            return readSystem(table, binding);
        }
        StoredView view = (StoredView) found;
        FromItem rows = expand(view.definition(), identifier, binding);
        return item(rows, name, visible(found), List.of());
    }

    private static FromItem readSystem(SystemTable table, Binding binding) {
        PlanBuilder plans = binding.plans();
        List<ColumnDefinition> columns = table.withHiddenColumns();
        FromItem rows = item(
                plans.scan(columns, Integer::valueOf, read -> new SystemScanNode(plans.cluster(), table, read)),
                table.fullName(),
                table.columns(),
                List.of());
        List<Field> hidden = columns.stream()
                .skip(table.columns().size())
                .map(column -> new Field(column.name(), column.id(), null))
                .toList();
        return rows.named(rows.fields(), rows.ranges().get(0).hiding(hidden));
    }

    private List<ColumnDefinition> visible(NamedRelation relation) {
        int limit = limitsOfView.getOrDefault(relation.id(), Integer.MAX_VALUE);
        return relation.definitions().stream()
                .takeWhile(column -> column.id() < limit)
                .toList();
    }

    private NamedRelation find(SqlIdentifier identifier, Environment environment) {
        List<String> parts = identifier.names;
        if (parts.size() == 3
                && !Names.same(parts.get(0), Names.CATALOG)
                && path.catalog().findAttachment(parts.get(0)).isPresent()) {
            if (security.looksUp()) {
                access.lookInto(parts.get(0));
            }
            return path.find(parts.subList(0, 2), parts.get(2))
                    .orElseThrow(() -> Problems.at(
                            SqlState.UNDEFINED_TABLE,
                            "table \"" + String.join(".", parts) + "\" does not exist",
                            identifier));
        }
        QualifiedName name = security.pinned(Names.relation(identifier));
        if (security.looksUp()) {
            access.lookUp(name);
        }
        // A stored text cannot read a sequence as a table, since nothing would tie the two together.
        return path.find(name)
                .or(() -> mentions == null && isOwnText()
                        ? path.findSequenceRow(name).map(row -> {
                            access.lookInto(row.schema());
                            return row;
                        })
                        : Optional.empty())
                .orElseThrow(() -> Problems.at(
                        path.missing(
                                "table",
                                name,
                                environment.withQueries().stream()
                                        .map(Environment.WithQuery::name)
                                        .toList()),
                        identifier));
    }

    private FromItem readStored(StoredTable stored, Binding binding) {
        TableDefinition table = stored.definition();
        if (isOwnText()) {
            columnLimits.put(table.id(), table.nextColumnId());
        }
        List<ColumnDefinition> visible = visible(stored);
        List<Integer> key = primaryKey(table);
        return item(
                scan(stored, binding),
                stored.fullName(),
                visible,
                key.stream().allMatch(position -> position < visible.size()) ? key : List.of());
    }

    private FromItem readAttached(AttachedTable table, Binding binding) {
        AttachedRead.Name name = table.name();
        if (isOwnText()) {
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
                                read -> new AttachedScanNode(binding.plans().cluster(), visible, read)),
                table.fullName(),
                visible.definitions(),
                List.of());
    }

    /** The rows of {@code read_csv} or {@code read_parquet}, under the function's name. */
    FromItem readFiles(FunctionCall call, Binding binding) {
        FileRelation relation = FileCalls.describe(call, files);
        List<String> names =
                relation.columns().stream().map(ColumnDefinition::name).toList();
        fileCalls++;
        if (isOwnText()) {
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
                        read -> new FileScanNode(binding.plans().cluster(), relation, read))
                .named(fields, new Range(null, call.name(), fields, List.of()));
    }

    static FromItem scan(StoredTable table, Binding binding) {
        List<ColumnDefinition> columns = table.definition().columns();
        return binding.plans()
                .scan(
                        columns,
                        columns::get,
                        read -> new ScanNode(binding.plans().cluster(), table, read));
    }

    private FromItem expand(ViewDefinition view, SqlIdentifier use, Binding binding) {
        if (openViews.stream()
                .anyMatch(open -> Names.same(open.schema(), view.schema()) && Names.same(open.name(), view.name()))) {
            throw Problems.at(SqlState.INVALID_RECURSION, "view \"" + view.name() + "\" would depend on itself", use);
        }
        Materialization stored = Materialization.of(view.id(), path.catalog()).orElse(null);
        if (stored != null && !stored.isRollup()) {
            // Another view may be defined over it before it has rows.
            if (!stored.isFilled() && mentions == null) {
                throw new AsterismException(
                                SqlState.NOT_IN_PREREQUISITE_STATE,
                                "materialized view \"%s\" has not been populated".formatted(view.name()))
                        .withHint("use REFRESH MATERIALIZED VIEW");
            }
            return scan(path.rowsOf(stored), binding);
        }
        int fileCallsBefore = fileCalls;
        viewDepth++;
        BoundQuery query = security.inView(view, binding, () -> query(view, binding));
        viewDepth--;
        if (query.columns().size() != view.columns().size()) {
            throw Problems.at(
                    SqlState.UNDEFINED_COLUMN,
                    "an attached table has lost a column of view \"" + view.name() + "\"; create the view again",
                    use);
        }
        List<DataType> types = fileCalls > fileCallsBefore
                ? FileCalls.typesOfView(view, query)
                : view.columns().stream().map(ColumnDefinition::type).toList();
        return FromItem.of(Coercions.convert(query, types), null, binding);
    }

    BoundQuery query(ViewDefinition view, Binding binding) {
        openViews.addLast(new RelationName(view.schema(), view.name()));
        Map<Long, Integer> outside = limitsOfView;
        Map<String, List<String>> attachedOutside = attachedColumnsOfView;
        limitsOfView = view.columnLimits();
        attachedColumnsOfView = view.attachedColumns();
        List<Long> usesOutside = usesOfView;
        usesOfView = view.uses();
        SqlNode root = StatementParser.query(view.sql());
        mention(noted -> noted.root = root);
        BoundQuery query = binding.query(root, Environment.EMPTY);
        usesOfView = usesOutside;
        limitsOfView = outside;
        attachedColumnsOfView = attachedOutside;
        openViews.removeLast();
        return query;
    }

    /** Binds text that belongs neither to the statement nor to the view that is open. */
    <T> T apart(List<Long> uses, Supplier<T> work) {
        Map<Long, Integer> outside = limitsOfView;
        limitsOfView = Map.of();
        viewDepth++;
        try {
            return calling(uses, work);
        } finally {
            viewDepth--;
            limitsOfView = outside;
        }
    }

    /** Binds a stored text, which goes on calling the functions that it was made with. */
    <T> T calling(List<Long> uses, Supplier<T> work) {
        List<Long> outside = usesOfView;
        usesOfView = uses;
        try {
            return work.get();
        } finally {
            usesOfView = outside;
        }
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
                    new BoundQuery.Source(name, column.name(), column.identity() != null),
                    fields.size() < rows.fields().size()
                            && rows.fields().get(fields.size()).computed()));
        }
        return rows.named(fields, new Range(name.schema(), name.name(), fields, primaryKey));
    }
}
