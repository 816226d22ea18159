package dev.asterism.planner.parser;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.SequenceOptions;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.type.DataType;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Gathers the options of a sequence or an identity column, in whatever order they are written. */
final class SequenceClauses {
    private final Map<SequenceOptions.Key, Optional<Long>> numbers = new EnumMap<>(SequenceOptions.Key.class);
    private SequenceOptions.@Nullable Owner owner;

    @Nullable
    DataType type;

    @Nullable
    Boolean cycles;

    @Nullable
    QualifiedName name;

    /** The token is the option's word. */
    void put(Token word, @Nullable Long value) {
        SequenceOptions.Key key = SequenceOptions.Key.valueOf(word.image.toUpperCase(Locale.ROOT));
        if (numbers.put(key, Optional.ofNullable(value)) != null) {
            throw Problems.syntax("option " + key + " is given twice", Lexer.position(word));
        }
    }

    void ownedBy(SqlIdentifier column) {
        if (column.isSimple() && !Names.same(column.getSimple(), "none")) {
            throw Problems.syntax("write OWNED BY table.column or OWNED BY NONE", column);
        }
        owner = new SequenceOptions.Owner(
                column.isSimple() ? null : Names.relation(column.skipLast(1)), Names.last(column));
    }

    SequenceOptions options() {
        return new SequenceOptions(type, Map.copyOf(numbers), cycles, name, owner);
    }
}
