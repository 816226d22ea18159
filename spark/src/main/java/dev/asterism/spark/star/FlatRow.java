package dev.asterism.spark.star;

import dev.asterism.executor.expression.Expression;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.constraint.NotNulls;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table or of a flat star. Expressions name them by their places here.
 *
 * @param roles the fact, then each dimension after its parent
 */
public record FlatRow(List<Role> roles, List<Field> fields) {
    public static final int FACT = 0;

    /** A column, with the place of the role that it comes from. */
    public record Field(String name, int role, ColumnDefinition column) {}

    /** The table or the star of a name, if there is one. */
    public static Optional<FlatRow> find(Catalog catalog, RelationName name) {
        return catalog.findTable(name.schema(), name.name())
                .map(FlatRow::of)
                .or(() -> catalog.findView(name.schema(), name.name())
                        .filter(view -> view.star() != null)
                        .map(view -> of(catalog, view)));
    }

    public static FlatRow of(TableDefinition table) {
        return new FlatRow(
                List.of(new Role(table.name(), table, -1, null)),
                table.columns().stream()
                        .map(column -> new Field(column.name(), FACT, column))
                        .toList());
    }

    /** The view has every column that each role's table had when the star was declared, in order. */
    private static FlatRow of(Catalog catalog, ViewDefinition view) {
        StarDefinition star = Objects.requireNonNull(view.star());
        List<Role> roles =
                new ArrayList<>(List.of(new Role(star.factRole(), catalog.table(star.factTableId()), -1, null)));
        for (StarDefinition.Relation relation : star.relations()) {
            int parent = roles.stream().map(Role::name).toList().indexOf(relation.parentRole());
            roles.add(new Role(relation.role(), catalog.table(relation.tableId()), parent, relation));
        }
        List<Field> fields = new ArrayList<>();
        for (int role = 0; role < roles.size(); role++) {
            TableDefinition table = roles.get(role).table();
            for (ColumnDefinition column : table.columns()) {
                if (column.id() < view.columnLimits().getOrDefault(table.id(), table.nextColumnId())) {
                    fields.add(new Field(view.columns().get(fields.size()).name(), role, column));
                }
            }
        }
        return new FlatRow(List.copyOf(roles), List.copyOf(fields));
    }

    public TableDefinition fact() {
        return roles.get(FACT).table();
    }

    public boolean isStar() {
        return roles.size() > 1;
    }

    public TableDefinition tableOf(Field field) {
        return roles.get(field.role()).table();
    }

    /** The column that Spark means by a name. Spark has resolved it, so it is spelled as it is here. */
    public @Nullable Expression shown(String name) {
        for (int place = 0; place < fields.size(); place++) {
            if (fields.get(place).name().equals(name)) {
                return SparkTypes.shown(new Expression.Column(
                        place, SparkTypes.unlimited(fields.get(place).column().type())));
            }
        }
        return null;
    }

    public boolean isNullable(Field field) {
        return !requiredRoles().get(field.role()) || !NotNulls.isRequired(tableOf(field), field.column());
    }

    /** The roles that every row has. An inner join below a left one loses the rows that the left one kept. */
    BitSet requiredRoles() {
        BitSet required = new BitSet();
        for (int role = 0; role < roles.size(); role++) {
            StarDefinition.Relation relation = roles.get(role).relation();
            if (relation == null || !relation.outer()) {
                addWithAncestors(role, required);
            }
        }
        return required;
    }

    private void addWithAncestors(int role, BitSet set) {
        for (int each = role; each >= 0; each = roles.get(each).parent()) {
            set.set(each);
        }
    }

    /** What a query that Spark analyzed earlier relies on: the names, the types and where NULLs can be. */
    public StructType schema() {
        return new StructType(fields.stream()
                .map(field -> DataTypes.createStructField(
                        field.name(), SparkTypes.toSpark(field.column().type()), isNullable(field)))
                .toArray(StructField[]::new));
    }
}
