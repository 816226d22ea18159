package dev.asterism.formats.parquet;

import dev.asterism.formats.parquet.ParquetColumn.Levels;
import dev.asterism.formats.parquet.ParquetSchema.Node;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** A list, a map or a structure, whose values are put together from the entries of its leaves. A list of plain values is an array, and any other is JSON. */
record NestedField(String name, DataType type, Shape shape, List<ParquetColumn> leaves) implements ParquetField {
    enum Kind {
        VALUE,
        STRUCTURE,
        /** Its one child is an item. */
        LIST,
        /** Its children are a key and, unless it is a set of keys, a value. */
        MAP
    }

    /**
     * One part of a value.
     *
     * @param defined the least definition level at which it is not NULL. A list or a map has items from the next level on
     * @param repetition for a list or a map, the level of its items after the first
     * @param firstLeaf its leaves are those from this one to before {@code endLeaf}
     */
    record Shape(
            Kind kind, String name, int defined, int repetition, List<Shape> children, int firstLeaf, int endLeaf) {}

    /** An unreadable field if any leaf is. */
    static ParquetField of(Node node, BiFunction<Node, Levels, ParquetField> leafOf) {
        Shapes shapes = new Shapes(leafOf);
        Shape shape = shapes.field(node, Levels.TOP);
        String name = node.element().name;
        if (shapes.unreadable != null) {
            return new Unreadable(name, shapes.unreadable);
        }
        boolean flat = shape.kind() == Kind.LIST && shape.children().get(0).kind() == Kind.VALUE;
        return new NestedField(
                name, flat ? arrayOf(shapes.leaves.get(0).type()) : DataType.JSON, shape, List.copyOf(shapes.leaves));
    }

    /** The same values as JSON, for a table's column of that type. */
    NestedField asJson() {
        return new NestedField(name, DataType.JSON, shape, leaves);
    }

    /** Lists that are all empty may have items of no type, which no table could store. */
    private static ArrayType arrayOf(DataType item) {
        return item.kind() == TypeKind.NULL ? ArrayType.OF_TEXT : new ArrayType(item);
    }

    /** Reads a schema by the format's rules for lists and maps, those for older writers included. */
    private static final class Shapes {
        private final BiFunction<Node, Levels, ParquetField> leafOf;
        private final List<ParquetColumn> leaves = new ArrayList<>();
        private @Nullable String unreadable;

        Shapes(BiFunction<Node, Levels, ParquetField> leafOf) {
            this.leafOf = leafOf;
        }

        /** A repeated field that no list or map holds is a list by itself. */
        Shape field(Node node, Levels outer) {
            Levels levels = outer.at(node.element());
            return node.isRepeated()
                    ? holding(Kind.LIST, node, outer, List.of(content(node, levels)))
                    : content(node, levels);
        }

        private Shape content(Node node, Levels levels) {
            SchemaElement element = node.element();
            if (node.isLeaf()) {
                int first = leaves.size();
                ParquetField leaf = leafOf.apply(node, levels);
                leaves.addAll(leaf.leaves());
                if (leaf instanceof Unreadable refused) {
                    unreadable = refused.kind();
                }
                return new Shape(Kind.VALUE, element.name, levels.definition(), 0, List.of(), first, leaves.size());
            }
            LogicalType logical = Objects.requireNonNullElseGet(element.logicalType, LogicalType::new);
            if (node.children().isEmpty() || logical.isSetVARIANT()) {
                unreadable = logical.isSetVARIANT() ? "VARIANT" : "a structure with no fields";
                return new Shape(Kind.STRUCTURE, element.name, 0, 0, List.of(), 0, 0);
            }
            Node inner = node.children().get(0);
            if (node.children().size() == 1 && inner.isRepeated()) {
                Levels item = levels.at(inner.element());
                if (logical.isSetLIST() || element.converted_type == ConvertedType.LIST) {
                    Shape shape = isItem(inner, element.name)
                            ? content(inner, item)
                            : field(inner.children().get(0), item);
                    return holding(Kind.LIST, node, levels, List.of(shape));
                }
                boolean map = logical.isSetMAP()
                        || element.converted_type == ConvertedType.MAP
                        || element.converted_type == ConvertedType.MAP_KEY_VALUE;
                if (map && (inner.children().size() == 1 || inner.children().size() == 2)) {
                    List<Shape> pair = fields(inner, item);
                    // JSON's keys are text, so a map with nested keys is a list of pairs.
                    return pair.get(0).kind() == Kind.VALUE
                            ? holding(Kind.MAP, node, levels, pair)
                            : holding(Kind.LIST, node, levels, List.of(holding(Kind.STRUCTURE, inner, item, pair)));
                }
            }
            return holding(Kind.STRUCTURE, node, levels, fields(node, levels));
        }

        /** Whether a list's repeated field is the item itself, as older writers have it, and no wrapper around it. */
        private static boolean isItem(Node repeated, String list) {
            String name = repeated.element().name;
            return repeated.children().size() != 1
                    || repeated.children().get(0).isRepeated()
                    || name.equals("array")
                    || name.equals(list + "_tuple");
        }

        private List<Shape> fields(Node group, Levels levels) {
            return group.children().stream().map(child -> field(child, levels)).toList();
        }

        private Shape holding(Kind kind, Node node, Levels levels, List<Shape> children) {
            return new Shape(
                    kind,
                    node.element().name,
                    levels.definition(),
                    levels.repetition() + 1,
                    children,
                    children.get(0).firstLeaf(),
                    leaves.size());
        }
    }
}
