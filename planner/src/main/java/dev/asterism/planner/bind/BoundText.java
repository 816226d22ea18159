package dev.asterism.planner.bind;

import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The stored query of a view or a function, with the id of everything that it names. From this its text is written
 * again for a catalog in which those things have other names.
 *
 * <p>One way of writing it cannot change its meaning: the table gets an alias that brings the old names back, as in
 * {@code FROM sales.ticket AS receipt (id, total)}. The plainer ways put in the new names, which another table's column
 * may capture, so the caller must check them.
 */
public final class BoundText {
    private final String sql;
    private final SourceText source;
    private final Mentions mentions;
    private final BoundQuery query;
    private final Map<RelationName, Mentions.Table> tablesByName = new HashMap<>();

    /** For each table that has an alias, the call that gives it. */
    private final IdentityHashMap<SqlNode, SqlCall> aliases = new IdentityHashMap<>();

    /** For each table that stands in {@code TABLE name}, that call. */
    private final IdentityHashMap<SqlNode, SqlCall> wholeTables = new IdentityHashMap<>();

    public BoundText(String sql, Mentions mentions, BoundQuery query) {
        this.sql = sql;
        this.source = new SourceText(sql);
        this.mentions = mentions;
        this.query = query;
        mentions.tables
                .values()
                .forEach(table -> tablesByName.put(table.relation().fullName(), table));
        Trees.walk(mentions.root, node -> {
            if (node.getKind() == SqlKind.AS || node.getKind() == SqlKind.EXPLICIT_TABLE) {
                SqlCall call = (SqlCall) node;
                (node.getKind() == SqlKind.AS ? aliases : wholeTables).put(call.operand(0), call);
            }
            return true;
        });
    }

    /** Whether the text itself reads a column. */
    public boolean reads(RelationName relation, String column) {
        return mentions.reads.stream()
                .anyMatch(read -> read.relation().equals(relation) && Names.same(read.column(), column));
    }

    /** Whether another text reads columns of the same names in the same order, and gives the same columns. */
    public boolean agreesWith(BoundText other) {
        return outline().equals(other.outline());
    }

    private List<?> outline() {
        return List.of(
                mentions.reads.stream()
                        .map(read -> List.of(read.relation(), Catalog.fold(read.column())))
                        .toList(),
                query.columns().stream()
                        .map(column -> Catalog.fold(column.name()))
                        .toList(),
                query.types());
    }

    /**
     * The text as {@link PortableText} writes it.
     *
     * @param names those of a view's columns, or of a function's parameters
     * @param view the view's name; null for a function
     */
    public String portable(List<String> names, @Nullable String view) {
        PortableText text = new PortableText(sql, Objects.requireNonNull(mentions.root), mentions, names);
        List<String> labels = query.columns().stream()
                .map(column -> text.spelling(column.name(), column.source()))
                .toList();
        return view == null || labels.equals(names)
                ? text.text()
                : "SELECT * FROM (%s) AS %s (%s)"
                        .formatted(
                                text.text().strip(),
                                Spelling.forPostgresql(view),
                                names.stream().map(Spelling::forPostgresql).collect(Collectors.joining(", ")));
    }

    /** The text for a later catalog, with aliases that keep the old names. */
    public String withAliases(Catalog later) {
        List<SourceText.Edit> edits = new ArrayList<>(mentions.objectEdits(source, later));
        Map<RelationName, String> given = new HashMap<>();
        mentions.tables.forEach((name, table) -> later.find(table.relation().id())
                .filter(now -> isRenamed(table, now)
                        || !oldColumnNames(table, List.of(), now).isEmpty()
                        || losesColumn(table, now))
                .ifPresent(now -> edits.addAll(alias(name, table, now, given))));
        mentions.qualifiers.forEach((name, relation) -> {
            if (given.containsKey(relation)) {
                edits.add(qualifier(name, Spelling.of(given.get(relation))));
            }
        });
        return edited(edits);
    }

    private List<SourceText.Edit> alias(
            SqlIdentifier name, Mentions.Table table, Identified now, Map<RelationName, String> given) {
        SqlCall written = aliases.get(name);
        List<String> names = written == null
                ? List.of()
                : SqlIdentifier.simpleNames(written.getOperandList().subList(1, written.operandCount()));
        List<String> columns = oldColumnNames(table, names.stream().skip(1).toList(), now);
        if (written == null && columns.isEmpty() && !isRenamed(table, now)) {
            return List.of();
        }
        String alias =
                written == null ? given.computeIfAbsent(table.relation().fullName(), this::freeAlias) : names.get(0);
        int end = end(written == null ? name : written.operand(written.operandCount() - 1));
        SourceText.Edit edit = new SourceText.Edit(
                start(name),
                names.size() > 1 ? sql.indexOf(')', end) + 1 : end,
                Spelling.of(now) + " AS " + Spelling.of(alias)
                        + (columns.isEmpty() ? "" : " (" + Spelling.list(columns) + ")"));
        SqlCall whole = wholeTables.get(name);
        return whole == null
                ? List.of(edit)
                : List.of(edit, new SourceText.Edit(start(whole), start(whole) + "TABLE".length(), "SELECT * FROM"));
    }

    /** A table's old name, unless tables of two schemas have it. */
    private String freeAlias(RelationName table) {
        boolean shared = tablesByName.keySet().stream()
                .anyMatch(other -> !other.equals(table) && Names.same(other.name(), table.name()));
        return shared ? table.schema() + "." + table.name() : table.name();
    }

    /** The shortest list of names after an alias that makes a table's first columns be called what they were. */
    private static List<String> oldColumnNames(Mentions.Table table, List<String> written, Identified now) {
        Map<Integer, String> present = columnNames(now);
        List<String> names = new ArrayList<>();
        int needed = 0;
        for (int position = 0; position < table.visible().size(); position++) {
            ColumnDefinition column = table.visible().get(position);
            if (present.containsKey(column.id())) {
                String name = position < written.size() ? written.get(position) : column.name();
                names.add(name);
                needed = name.equals(present.get(column.id())) ? needed : names.size();
            }
        }
        return names.subList(0, needed);
    }

    private static boolean losesColumn(Mentions.Table table, Identified now) {
        Map<Integer, String> present = columnNames(now);
        return table.visible().stream().anyMatch(column -> !present.containsKey(column.id()));
    }

    private static boolean isRenamed(Mentions.Table table, Identified now) {
        return !table.relation().fullName().equals(new RelationName(now.schema(), now.name()));
    }

    private static Map<Integer, String> columnNames(Identified relation) {
        List<ColumnDefinition> columns =
                relation instanceof TableDefinition table ? table.columns() : ((ViewDefinition) relation).columns();
        return columns.stream().collect(Collectors.toMap(ColumnDefinition::id, ColumnDefinition::name));
    }

    /** Texts for a later catalog that use its names, the plainest first. Each may mean something else, or nothing. */
    public List<String> withNewNames(Catalog later) {
        List<SqlNode> outputs = outputs(Objects.requireNonNull(mentions.root));
        return Stream.<Predicate<SqlIdentifier>>of(star -> false, outputs::contains, star -> true)
                .map(listed -> withNewNames(later, listed))
                .distinct()
                .toList();
    }

    private String withNewNames(Catalog later, Predicate<SqlIdentifier> listsStar) {
        List<SourceText.Edit> edits = new ArrayList<>(mentions.objectEdits(source, later));
        List<SqlNode> outputs = outputs(Objects.requireNonNull(mentions.root));
        mentions.tables.forEach((name, table) -> later.find(table.relation().id())
                .filter(now -> isRenamed(table, now))
                .ifPresent(now -> edits.add(new SourceText.Edit(start(name), end(name), Spelling.of(now)))));
        mentions.qualifiers.forEach((name, relation) -> {
            Mentions.Table table = tablesByName.get(relation);
            if (table != null && !(name.isStar() && listsStar.test(name))) {
                later.find(table.relation().id())
                        .filter(now -> isRenamed(table, now))
                        .ifPresent(now -> edits.add(
                                qualifier(name, name.names.size() > 2 ? Spelling.of(now) : Spelling.of(now.name()))));
            }
        });
        mentions.columns.forEach((name, field) -> {
            if (!newName(field, later).equals(field.name())) {
                SqlParserPos last = name.getComponentParserPosition(name.names.size() - 1);
                edits.add(new SourceText.Edit(
                        source.start(last), source.end(last), column(field, later, outputs.contains(name))));
            }
        });
        mentions.stars.forEach((name, star) -> {
            if (listsStar.test(name) && sql.startsWith("*", end(name) - 1)) {
                edits.add(new SourceText.Edit(
                        start(name),
                        end(name),
                        star.fields().stream()
                                .map(field ->
                                        rangeOf(field, star, later) + column(field, later, outputs.contains(name)))
                                .collect(Collectors.joining(
                                        ", ",
                                        sql.charAt(start(name) - 1) == ' ' ? "" : " ",
                                        sql.startsWith(" ", end(name)) ? "" : " "))));
            }
        });
        return edited(edits);
    }

    /** A column under its new name. An output of the whole query keeps the old one as its label. */
    private String column(Field field, Catalog later, boolean isOutput) {
        String name = newName(field, later);
        return Spelling.of(name) + (isOutput && !name.equals(field.name()) ? " AS " + Spelling.of(field.name()) : "");
    }

    private String newName(Field field, Catalog later) {
        BoundQuery.Source origin = field.source();
        Mentions.Table table = origin == null ? null : tablesByName.get(origin.relation());
        if (origin == null || table == null || !origin.column().equals(field.name())) {
            return field.name();
        }
        return table.visible().stream()
                .filter(column -> column.name().equals(field.name()))
                .findFirst()
                .flatMap(column -> later.find(table.relation().id())
                        .map(now -> columnNames(now).get(column.id())))
                .orElse(field.name());
    }

    /** What to write before a column of a star: nothing if there is one table, or if a join made the column. */
    private String rangeOf(Field field, Mentions.Star star, Catalog later) {
        for (Range range : star.ranges().size() > 1 ? star.ranges() : List.<Range>of()) {
            if (range.fields().contains(field)) {
                Mentions.Table table = range.schema() == null
                        ? null
                        : tablesByName.get(new RelationName(range.schema(), range.name()));
                return Spelling.of(Optional.ofNullable(table)
                                .flatMap(known -> later.find(known.relation().id()))
                                .map(Identified::name)
                                .orElse(range.name()))
                        + ".";
            }
        }
        return "";
    }

    /** The select list that names a query's columns. */
    private static List<SqlNode> outputs(SqlNode query) {
        SqlNode first = query;
        while (first instanceof SqlOrderBy || first instanceof SqlWith || first.isA(SqlKind.SET_QUERY)) {
            first = first instanceof SqlOrderBy ordered
                    ? ordered.query
                    : first instanceof SqlWith with ? with.body : ((SqlCall) first).operand(0);
        }
        return first instanceof SqlSelect select ? select.getSelectList().getList() : List.of();
    }

    private SourceText.Edit qualifier(SqlIdentifier name, String replacement) {
        return new SourceText.Edit(
                start(name), source.end(name.getComponentParserPosition(name.names.size() - 2)), replacement);
    }

    /** The binder makes some names itself, at the places of others. So of edits that overlap, the first counts. */
    private String edited(List<SourceText.Edit> edits) {
        List<SourceText.Edit> apart = new ArrayList<>();
        for (SourceText.Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(SourceText.Edit::from).thenComparing(SourceText.Edit::replacement))
                .toList()) {
            if (apart.isEmpty() || apart.get(apart.size() - 1).to() <= edit.from()) {
                apart.add(edit);
            }
        }
        return source.edited(0, sql.length(), apart);
    }

    private int start(SqlNode node) {
        return source.start(node.getParserPosition());
    }

    private int end(SqlNode node) {
        return source.end(node.getParserPosition());
    }
}
