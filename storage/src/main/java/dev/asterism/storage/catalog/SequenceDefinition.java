package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.DataType;

/**
 * A generator of numbers. How far it has come is its counter's to say, which lies outside transactions. A restart gives
 * it a new counter, and so can be rolled back.
 *
 * @param start where a restart begins, unless it says otherwise
 * @param first the first number that its counter gives
 */
public record SequenceDefinition(
        DataType type,
        long start,
        long increment,
        long minimum,
        long maximum,
        boolean cycles,
        long counterId,
        long first)
        implements ObjectDefinition {
    @Override
    public Securable.Kind securedAs() {
        return Securable.Kind.SEQUENCE;
    }

    @Override
    public String kind() {
        return "sequence";
    }

    @Override
    public boolean isRelation() {
        return true;
    }

    public SequenceDefinition restarted(long newCounterId, long at) {
        return new SequenceDefinition(type, start, increment, minimum, maximum, cycles, newCounterId, at);
    }

    /** The largest value of an integer type. */
    public static long largest(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    /** A free name for the sequence of an identity column. */
    public static String nameFor(Catalog catalog, TableDefinition table, ColumnDefinition column) {
        String stem = table.name() + "_" + column.name() + "_seq";
        String name = stem;
        for (int number = 1; catalog.hasRelation(table.schema(), name); number++) {
            name = stem + number;
        }
        return name;
    }
}
