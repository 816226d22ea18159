package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.SequenceOptions;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes and changes sequences, those of identity columns included. */
public final class SequenceEditor {
    private final Execution execution;

    public SequenceEditor(Execution execution) {
        this.execution = execution;
    }

    public void create(RelationName name, SequenceOptions options) {
        long id = execution.store().newTableId();
        SequenceDefinition definition =
                define(options, null, Objects.requireNonNullElse(options.type(), DataType.BIGINT), false, id);
        store(owned(new NamedObject(id, name.schema(), name.name(), definition), options.owner()));
    }

    /** Stores the sequence of a new identity column. It stands alone until {@link #adopt}. */
    ColumnDefinition makeIdentity(TableDefinition table, ColumnDefinition column, TableElement.Identity identity) {
        SequenceOptions options = identity.options();
        if (options.type() != null || options.owner() != null) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR, "an identity column's sequence takes no AS and no OWNED BY");
        }
        QualifiedName given = options.name();
        if (given != null && !Names.same(given.schemaOr(table.schema()), table.schema())) {
            throw invalid("an identity column's sequence must be in its table's schema");
        }
        long id = execution.store().newTableId();
        SequenceDefinition definition = define(options, null, column.type(), true, id);
        execution.changeCatalog(catalog -> catalog.withObject(new NamedObject(
                id,
                table.schema(),
                given == null ? SequenceDefinition.nameFor(catalog, table, column) : given.name(),
                definition)));
        return column.withIdentity(new ColumnDefinition.Identity(identity.always(), id))
                .withNullable(false);
    }

    /** Makes each identity column of a stored table the owner of its sequence. */
    static Catalog adopt(Catalog catalog, TableDefinition table) {
        Catalog adopted = catalog;
        for (ColumnDefinition column : table.columns()) {
            if (column.identity() != null) {
                NamedObject sequence =
                        catalog.findObject(column.identity().sequenceId()).orElseThrow();
                adopted = sequence.partOf() != null
                        ? adopted
                        : adopted.withObject(sequence.asPartOf(new NamedObject.Whole(table.id(), column.id())));
            }
        }
        return adopted;
    }

    public void alter(NamedObject sequence, SequenceOptions options) {
        if (options.owner() != null || options.type() != null) {
            requireNoIdentity(execution.catalog(), sequence, SqlState.FEATURE_NOT_SUPPORTED);
        }
        store(owned(
                changed(
                        sequence,
                        options,
                        Objects.requireNonNullElse(
                                options.type(),
                                sequence.as(SequenceDefinition.class).type())),
                options.owner()));
    }

    /** Lets an identity column's sequence follow it to another type. */
    void retype(NamedObject sequence, DataType type) {
        store(changed(sequence, SequenceOptions.NONE, type));
    }

    /** Has the sequences that a table's columns own begin again. */
    public void restartOwnedBy(TableDefinition table) {
        for (NamedObject part : execution.catalog().partsOf(table.id())) {
            if (part.definition() instanceof SequenceDefinition sequence) {
                store(part.withDefinition(sequence.restarted(execution.store().newTableId(), sequence.start())));
            }
        }
    }

    /** Fails if a sequence numbers an identity column. */
    public static void requireNoIdentity(Catalog catalog, NamedObject sequence, SqlState refusal) {
        catalog.identityColumnOf(sequence).ifPresent(column -> {
            throw new AsterismException(
                    refusal,
                    "%s belongs to the identity column \"%s\"; alter that instead"
                            .formatted(sequence.describe(), column.name()));
        });
    }

    private NamedObject changed(NamedObject sequence, SequenceOptions options, DataType type) {
        SequenceDefinition old = sequence.as(SequenceDefinition.class);
        SequenceDefinition definition = define(options, old, type, false, old.counterId());
        if (options.has(SequenceOptions.Key.RESTART)) {
            definition = definition.restarted(
                    execution.store().newTableId(),
                    options.get(SequenceOptions.Key.RESTART).orElse(definition.start()));
        }
        long position = execution.store().numbers().position(definition).value();
        if (position < definition.minimum() || position > definition.maximum()) {
            throw invalid("%s would stand at %d, outside its range".formatted(sequence.describe(), position));
        }
        return sequence.withDefinition(definition);
    }

    /** With {@code holdsStart}, a bound that is not given reaches as far as the start. */
    private static SequenceDefinition define(
            SequenceOptions options,
            @Nullable SequenceDefinition old,
            DataType type,
            boolean holdsStart,
            long counterId) {
        if (!type.kind().isInteger()) {
            throw invalid("a sequence or an identity column must be of an integer type, not " + type);
        }
        long increment = options.get(SequenceOptions.Key.INCREMENT).orElse(old == null ? 1 : old.increment());
        long largest = SequenceDefinition.largest(type);
        long usualMinimum = increment > 0 ? 1 : -largest - 1;
        long usualMaximum = increment > 0 ? largest : -1;
        if (holdsStart) {
            usualMinimum = Math.min(
                    usualMinimum, options.get(SequenceOptions.Key.START).orElse(usualMinimum));
            usualMaximum = Math.max(
                    usualMaximum, options.get(SequenceOptions.Key.START).orElse(usualMaximum));
        }
        long minimum = options.get(SequenceOptions.Key.MINVALUE).orElse(usualMinimum);
        long maximum = options.get(SequenceOptions.Key.MAXVALUE).orElse(usualMaximum);
        if (old != null) {
            // A bound that was the end of the old type becomes the end of the new one.
            long oldLargest = SequenceDefinition.largest(old.type());
            minimum = options.has(SequenceOptions.Key.MINVALUE)
                    ? minimum
                    : old.minimum() == -oldLargest - 1 ? -largest - 1 : old.minimum();
            maximum = options.has(SequenceOptions.Key.MAXVALUE)
                    ? maximum
                    : old.maximum() == oldLargest ? largest : old.maximum();
        }
        long start = options.get(SequenceOptions.Key.START)
                .orElse(old != null ? old.start() : increment > 0 ? minimum : maximum);
        require(increment != 0, "INCREMENT must not be zero");
        require(options.get(SequenceOptions.Key.CACHE).orElse(1L) > 0, "CACHE must be more than zero");
        require(minimum >= -largest - 1 && maximum <= largest, "the sequence's range does not fit type " + type);
        require(minimum < maximum, "MINVALUE %d must be less than MAXVALUE %d".formatted(minimum, maximum));
        long first = old == null ? options.get(SequenceOptions.Key.RESTART).orElse(start) : old.first();
        for (long value : old == null ? List.of(start, first) : List.of(start)) {
            require(
                    value >= minimum && value <= maximum,
                    "the start %d is outside the range %d to %d".formatted(value, minimum, maximum));
        }
        boolean cycles = Objects.requireNonNullElse(options.cycles(), old != null && old.cycles());
        return new SequenceDefinition(type, start, increment, minimum, maximum, cycles, counterId, first);
    }

    private NamedObject owned(NamedObject sequence, SequenceOptions.@Nullable Owner owner) {
        if (owner == null || owner.table() == null) {
            return owner == null ? sequence : sequence.asPartOf(null);
        }
        TableDefinition table = execution.names().table(owner.table());
        if (!Names.same(table.schema(), sequence.schema())) {
            throw new AsterismException(
                    SqlState.NOT_IN_PREREQUISITE_STATE, "a sequence must be in the schema of the table that owns it");
        }
        return sequence.asPartOf(new NamedObject.Whole(
                table.id(),
                Names.column(table.name(), table.columns(), owner.column()).id()));
    }

    private void store(NamedObject sequence) {
        execution.changeCatalog(catalog -> catalog.withObject(sequence));
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw invalid(problem);
        }
    }

    private static AsterismException invalid(String problem) {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, problem);
    }
}
