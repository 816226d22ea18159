package dev.asterism.planner.bind;

import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.schema.NamedRelation;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.type.TypeReference;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What each name in a definition's own text was found to mean. An ordinary statement keeps no such record. */
public final class Mentions {
    private static final String NAME = "(?:(?:[uU]&)?\"(?:[^\"]|\"\")++\"|[\\w$\\P{ASCII}]++)";
    private static final Pattern COMPOUND_NAME = Pattern.compile(NAME + "(?:\\s*\\.\\s*" + NAME + ")*+");

    /** Each with the columns that the text can see. */
    final IdentityHashMap<SqlIdentifier, Table> tables = new IdentityHashMap<>();

    final IdentityHashMap<SqlIdentifier, Field> columns = new IdentityHashMap<>();

    /** The columns and stars that are qualified by a table's own name, and not by an alias. */
    final IdentityHashMap<SqlIdentifier, RelationName> qualifiers = new IdentityHashMap<>();

    final IdentityHashMap<SqlIdentifier, Star> stars = new IdentityHashMap<>();

    /** Each column of a table or a view that is read, in the order of binding. */
    final List<BoundQuery.Source> reads = new ArrayList<>();

    private final IdentityHashMap<SqlNode, NamedObject> objects = new IdentityHashMap<>();

    /** The literals that were read as an enum, or as an array of one. */
    private final IdentityHashMap<SqlLiteral, DataType> labels = new IdentityHashMap<>();

    private final IdentityHashMap<SqlNode, NamedObject> types = new IdentityHashMap<>();

    @Nullable
    SqlNode root;

    record Table(NamedRelation relation, List<ColumnDefinition> visible) {}

    /** The fields that a star lists, and the names in {@code FROM} that may qualify them. */
    record Star(List<Field> fields, List<Range> ranges) {}

    /** Notes a named object. The node is a string that holds its name, or else begins with its name. */
    void object(SqlNode node, NamedObject object) {
        objects.put(node, object);
    }

    /** Notes that a node means what another does. */
    void copy(SqlNode bound, SqlNode twin) {
        if (bound instanceof SqlIdentifier from && twin instanceof SqlIdentifier to) {
            copy(tables, from, to);
            copy(columns, from, to);
            copy(qualifiers, from, to);
            copy(stars, from, to);
        }
        if (bound instanceof SqlLiteral from && twin instanceof SqlLiteral to) {
            copy(labels, from, to);
        }
        if (types.containsKey(bound)) {
            type((TypeCast) twin, types.get(bound));
        }
        copy(objects, bound, twin);
    }

    private static <K, V> void copy(IdentityHashMap<K, V> meanings, K from, K to) {
        Optional.ofNullable(meanings.get(from)).ifPresent(meaning -> meanings.put(to, meaning));
    }

    /** The edits that write the schema before each table's name that has none. */
    public List<SourceText.Edit> schemaEdits(SourceText source) {
        Set<SourceText.Edit> edits = new HashSet<>();
        tables.forEach((name, table) -> {
            if (name.isSimple()) {
                int start = source.start(name.getParserPosition());
                edits.add(new SourceText.Edit(
                        start,
                        start,
                        " " + Names.quote(table.relation().fullName().schema()) + "."));
            }
        });
        return List.copyOf(edits);
    }

    /** Notes the enum or the domain that a cast names. */
    void type(TypeCast cast, NamedObject type) {
        types.put(cast, type);
        object(UserTypes.nameOf((TypeReference) ArrayType.elementOf(cast.type())), type);
    }

    void conversion(SqlLiteral literal, DataType type) {
        if (ArrayType.elementOf(type) instanceof EnumType) {
            labels.put(literal, type);
        }
    }

    public List<Long> objectIds() {
        return objects.values().stream()
                .map(NamedObject::id)
                .distinct()
                .sorted()
                .toList();
    }

    /** The ids of the tables and views of this database that the text names. */
    public List<Long> relationIds() {
        return tables.values().stream()
                .map(table -> table.relation().id())
                .filter(id -> id > 0)
                .distinct()
                .sorted()
                .toList();
    }

    /** The edits that give each named object the full name, and each label of an enum the text, which it has in a catalog. */
    public List<SourceText.Edit> objectEdits(SourceText source, Catalog catalog) {
        Map<Integer, SourceText.Edit> edits = new HashMap<>();
        objects.forEach((node, object) -> {
            String name = Spelling.of(catalog.findObject(object.id()).orElse(object));
            int start = source.start(node.getParserPosition());
            edits.put(
                    start,
                    node instanceof SqlCharStringLiteral
                            ? new SourceText.Edit(start, source.end(node.getParserPosition()), Spelling.literal(name))
                            : new SourceText.Edit(start, source.endOfMatch(COMPOUND_NAME, start), name));
        });
        labels.forEach((literal, type) -> {
            String text = literal.getValueAs(String.class);
            String now = textIn(catalog, text, type);
            int start = source.start(literal.getParserPosition());
            if (!now.equals(text)) {
                edits.put(
                        start,
                        new SourceText.Edit(start, source.end(literal.getParserPosition()), Spelling.literal(now)));
            }
        });
        return List.copyOf(edits.values());
    }

    private static String textIn(Catalog catalog, String text, DataType type) {
        return catalog.findObject(((EnumType) ArrayType.elementOf(type)).id())
                .map(found -> ((EnumType) found.as(TypeDefinition.class).type()).inPlaceOfOlder(type))
                .filter(now -> !now.equals(type))
                .map(now -> ValueFormatter.of(now, ZoneOffset.UTC)
                        .format(ValueParser.of(type, ZoneOffset.UTC).parse(text)))
                .orElse(text);
    }
}
