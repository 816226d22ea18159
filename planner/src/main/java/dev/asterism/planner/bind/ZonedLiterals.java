package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * The quoted literals of a statement that were read as zoned timestamps. A definition is stored as text, and has their
 * offsets written into it, so that it means the same in every session.
 */
public final class ZonedLiterals {
    private final IdentityHashMap<Expression, SqlLiteral> written = new IdentityHashMap<>();
    private final IdentityHashMap<SqlNode, DataType> zoned = new IdentityHashMap<>();

    private final BiConsumer<SqlLiteral, DataType> conversions;

    /** The listener hears of each quoted literal that is read as a type, zoned or not. */
    ZonedLiterals(BiConsumer<SqlLiteral, DataType> conversions) {
        this.conversions = conversions;
    }

    void noteLiteral(Expression value, SqlLiteral literal) {
        written.put(value, literal);
    }

    void noteConversion(Expression value, DataType target) {
        if (written.containsKey(value)) {
            conversions.accept(written.get(value), target);
        }
        if (ArrayType.elementOf(target).kind() == TypeKind.TIMESTAMP_TZ && written.containsKey(value)) {
            zoned.put(written.get(value), TypeRules.unsized(target));
        }
    }

    void copy(SqlNode bound, SqlNode twin) {
        if (zoned.containsKey(bound)) {
            zoned.put(twin, zoned.get(bound));
        }
    }

    /** The edits of a tree's text that give the zone's offset to each literal that has none. */
    public List<SourceText.Edit> fixedIn(SqlNode tree, SourceText source, ZoneId zone) {
        List<SourceText.Edit> edits = new ArrayList<>();
        Trees.walk(tree, node -> {
            DataType type = zoned.remove(node);
            if (type != null
                    && Trees.valueOf((SqlLiteral) node).value() instanceof String text
                    && !read(type, text, ZoneOffset.MIN).equals(read(type, text, ZoneOffset.MAX))) {
                String fixed = ValueFormatter.of(type, zone).format(read(type, text, zone));
                SqlParserPos position = node.getParserPosition();
                edits.add(new SourceText.Edit(source.start(position), source.end(position), "'" + fixed + "'"));
            }
            return true;
        });
        return edits;
    }

    private static Object read(DataType type, String text, ZoneId zone) {
        return ValueParser.of(type, zone).parse(text);
    }
}
