package dev.asterism.planner.bind;

import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.parser.TypeSpelling;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Writes a stored text as PostgreSQL needs it. We match names without regard to case, and PostgreSQL folds those that are
 * not quoted, so each name gets the exact spelling of what it means. Types get PostgreSQL's names.
 */
public final class PortableText {
    private final String sql;
    private final SourceText source;
    private final SqlNode root;
    private final Mentions mentions;

    /** By the folded name, the one spelling that each column and its alias get where the binder has not told us more. */
    private final Map<String, String> spellings = new HashMap<>();

    /** The aliases of tables, the names of {@code WITH}, and their uses in {@code FROM}. These are written in lower case. */
    private final Set<SqlNode> rangeNames = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The names are those of the columns or parameters that the text is about. */
    PortableText(String sql, SqlNode root, Mentions mentions, List<String> names) {
        this.sql = sql;
        this.source = new SourceText(sql);
        this.root = root;
        this.mentions = mentions;
        names.forEach(this::note);
        for (SqlNode table : Trees.tables(root)) {
            rangeNames.add(Trees.withoutAlias(table));
            if (table.getKind() == SqlKind.AS) {
                rangeNames.add(((SqlCall) table).operand(1));
            }
        }
        Trees.walk(root, node -> {
            if (node instanceof SqlWithItem item) {
                rangeNames.add(item.name);
                Optional.ofNullable(item.columnList).ifPresent(this::noteAliases);
            } else if (node.getKind() == SqlKind.AS) {
                List<SqlNode> operands = ((SqlCall) node).getOperandList();
                noteAliases(operands.subList(1, operands.size()));
            }
            return true;
        });
        mentions.tables.values().forEach(table -> table.visible().forEach(column -> note(column.name())));
    }

    /** An expression over some columns, such as a check or a default. */
    public static String ofExpression(String sql, List<String> columns) {
        return new PortableText(sql, StatementParser.expression(sql), new Mentions(), columns).text();
    }

    /** Those of some columns that an expression names. */
    public static List<ColumnDefinition> columnsIn(String sql, List<ColumnDefinition> columns) {
        Set<String> names = new HashSet<>();
        Trees.walk(StatementParser.expression(sql), node -> {
            if (node instanceof SqlIdentifier name) {
                names.add(Catalog.fold(Names.last(name)));
            }
            return true;
        });
        return columns.stream()
                .filter(column -> names.contains(Catalog.fold(column.name())))
                .toList();
    }

    String text() {
        Set<SourceText.Edit> edits = new HashSet<>();
        Trees.walk(root, node -> {
            if (node instanceof SqlIdentifier name) {
                for (int part = 0; part < name.names.size(); part++) {
                    edit(name, part).ifPresent(edits::add);
                }
            }
            return true;
        });
        return TypeSpelling.forPostgresql(source.edited(0, sql.length(), edits));
    }

    /** What a column is called in the new text. */
    String spelling(String name, BoundQuery.@Nullable Source origin) {
        return origin != null && origin.column().equals(name) ? name : spellings.getOrDefault(Catalog.fold(name), name);
    }

    private Optional<SourceText.Edit> edit(SqlIdentifier name, int part) {
        SqlParserPos position = name.getComponentParserPosition(part);
        String meant = meaning(name, part);
        if (meant == null || position.getLineNum() == 0) {
            return Optional.empty();
        }
        int from = source.start(position);
        int to = source.end(position);
        // The parser makes some names itself, at the places of other words.
        boolean isWritten = List.of(name.names.get(part)).equals(Spelling.split(sql.substring(from, to), '.'));
        return isWritten ? Optional.of(new SourceText.Edit(from, to, Spelling.forPostgresql(meant))) : Optional.empty();
    }

    /** Null for a part that stays as it is written. */
    private @Nullable String meaning(SqlIdentifier name, int part) {
        String written = name.names.get(part);
        int fromEnd = name.names.size() - 1 - part;
        Mentions.Table table = mentions.tables.get(name);
        if (table != null) {
            return partOf(table.relation().fullName(), fromEnd, written);
        }
        if (fromEnd > 0) {
            RelationName qualifier = mentions.qualifiers.get(name);
            return qualifier == null ? lower(written) : partOf(qualifier, fromEnd - 1, written);
        }
        Field field = mentions.columns.get(name);
        if (field != null) {
            return spelling(field.name(), field.source());
        }
        return rangeNames.contains(name) ? lower(written) : spellings.get(Catalog.fold(written));
    }

    private static @Nullable String partOf(RelationName relation, int fromEnd, String written) {
        String part = fromEnd == 0 ? relation.name() : relation.schema();
        return Names.same(part, written) ? part : null;
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private void noteAliases(List<SqlNode> aliases) {
        aliases.stream()
                .filter(alias -> !rangeNames.contains(alias))
                .forEach(alias -> note(((SqlIdentifier) alias).getSimple()));
    }

    private void note(String name) {
        spellings.putIfAbsent(Catalog.fold(name), name);
    }
}
