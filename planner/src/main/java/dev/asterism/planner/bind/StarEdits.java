package dev.asterism.planner.bind;

import dev.asterism.planner.schema.Suggestions;
import dev.asterism.planner.syntax.EditedStar;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Applies {@code EXCLUDE} and {@code REPLACE} to the columns of a star. */
final class StarEdits {
    private StarEdits() {}

    static List<SelectList.Item> apply(EditedStar star, List<Field> fields, Scope scope) {
        Set<Field> edited = new HashSet<>();
        for (SqlNode name : star.excluded) {
            take((SqlIdentifier) name, fields, scope, edited);
        }
        Map<Field, SelectList.Item> replacements = new HashMap<>();
        for (SqlNode node : star.replacements) {
            SqlIdentifier name = ((SqlCall) node).operand(1);
            replacements.put(
                    take(name, fields, scope, edited),
                    new SelectList.Item(name.getSimple(), Trees.withoutAlias(node), null));
        }
        List<SelectList.Item> items = new ArrayList<>();
        for (Field field : fields) {
            SelectList.Item replacement = replacements.get(field);
            if (replacement != null) {
                items.add(replacement);
            } else if (!edited.contains(field)) {
                items.add(new SelectList.Item(field.name(), star.star, field));
            }
        }
        return items;
    }

    /** Notes all the columns that a name means, and returns the first. */
    private static Field take(SqlIdentifier name, List<Field> fields, Scope scope, Set<Field> edited) {
        Field qualified = name.isSimple() ? null : scope.find(name);
        List<Field> named = fields.stream()
                .filter(field -> name.isSimple()
                        ? Names.same(field.name(), name.getSimple())
                        : qualified != null && qualified.index() == field.index())
                .toList();
        if (named.isEmpty()) {
            throw Problems.at(SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" is not among those of the star", name)
                    .withHint(Suggestions.offerColumn(
                            Names.last(name), fields.stream().map(Field::name).toList()));
        }
        if (!edited.addAll(named)) {
            throw Problems.at(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" is excluded or replaced twice", name);
        }
        return named.get(0);
    }
}
