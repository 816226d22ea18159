package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.syntax.Trees;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What the query of a write computes for {@code RETURNING} or {@code ON CONFLICT}, which are evaluated while rows are written and
 * so can join nothing themselves. The values travel in further channels after each row.
 */
public final class CarriedValues {
    private final References references;
    private final int firstChannel;
    private final List<Expression> values = new ArrayList<>();
    private final IdentityHashMap<SqlNode, Column> expressions = new IdentityHashMap<>();
    private @Nullable FromItem joined;

    /** Their reader finds the first value in the given channel. */
    CarriedValues(Binding binding, int firstChannel) {
        this.references = binding.references();
        this.firstChannel = firstChannel;
    }

    /** What the query must give. */
    List<Expression> values() {
        return values;
    }

    void carry(SqlNode expression, Expression value) {
        expressions.put(expression, carry(value));
    }

    private Column carry(Expression value) {
        values.add(value);
        return references.to(new Column(firstChannel + values.size() - 1, value.type()), true);
    }

    /** Carries the fields of a join, other than those of its first table, that some outputs may read. */
    void carryJoined(FromItem join, List<SqlNode> outputs) {
        List<Column> row = new ArrayList<>(join.row());
        Stream.concat(join.fields().stream(), join.ranges().stream().flatMap(range -> range.fields().stream()))
                .filter(field -> field.index() >= firstChannel)
                .filter(field -> outputs.stream()
                        .anyMatch(output -> Trees.isStar(output) || GroupBinder.mentions(output, field)))
                .map(Field::index)
                .distinct()
                .forEach(index -> row.set(index, carry(join.row().get(index))));
        joined = join.over(join.plan(), row);
    }

    /** The names that the reader sees, given its own row of the changed table. */
    FromItem beside(FromItem target) {
        return joined == null
                ? target
                : joined.over(
                        target.plan(),
                        Columns.concat(target.row(), joined.row().subList(firstChannel, joined.width())));
    }

    void offerTo(Scope scope) {
        expressions.forEach(scope::precompute);
    }
}
