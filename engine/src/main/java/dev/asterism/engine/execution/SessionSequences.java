package dev.asterism.engine.execution;

import dev.asterism.executor.expression.Sequences;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.journal.SequenceCounter;
import dev.asterism.storage.privilege.Privilege;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sequences as one statement reaches them. Threads may share it. */
final class SessionSequences implements Sequences {
    private final Execution execution;
    private final DrawnNumbers drawn;
    private final boolean readOnly;
    private final Map<String, NamedObject> found = new HashMap<>();

    SessionSequences(Execution execution) {
        this.execution = execution;
        this.drawn = execution.session().drawnNumbers();
        this.readOnly = execution.session().isReadOnly();
    }

    @Override
    public long next(String name) {
        NamedObject sequence = toChange(name, "nextval", Privilege.USAGE);
        long number = execution.store().numbers().next(sequence);
        drawn.drew(sequence.id(), number);
        return number;
    }

    @Override
    public long[] forRows(NamedObject sequence, int count) {
        long[] numbers = execution.store().numbers().forRows(sequence, count);
        if (count > 0) {
            drawn.drew(sequence.id(), numbers[count - 1]);
        }
        return numbers;
    }

    @Override
    public long current(String name) {
        NamedObject sequence = allowed(name, Privilege.USAGE, Privilege.SELECT);
        return drawn.current(sequence.id()).orElseThrow(() -> noneYet(sequence.describe()));
    }

    @Override
    public long last() {
        return drawn.last().orElseThrow(() -> noneYet("any sequence"));
    }

    @Override
    public void set(String name, long value, boolean called) {
        NamedObject sequence = toChange(name, "setval", Privilege.UPDATE);
        SequenceDefinition definition = sequence.as(SequenceDefinition.class);
        if (value < definition.minimum() || value > definition.maximum()) {
            throw new AsterismException(
                    SqlState.NUMERIC_OUT_OF_RANGE,
                    "%d is outside the range of %s, %d to %d"
                            .formatted(value, sequence.describe(), definition.minimum(), definition.maximum()));
        }
        execution.store().numbers().set(definition, new SequenceCounter.Position(value, called));
        if (called) {
            drawn.set(sequence.id(), value);
        }
    }

    @Override
    public synchronized void requireUsableSchema(String name) {
        execution.names().path().schemaOfSequence(Spelling.qualified(name)).ifPresent(execution.guard()::requireUsage);
    }

    @Override
    public synchronized @Nullable String ownedBy(String tableName, String columnName) {
        QualifiedName name = Spelling.qualified(tableName);
        Optional.ofNullable(name.schema()).ifPresent(execution.guard()::requireUsage);
        TableDefinition table = execution.names().table(name);
        execution.guard().requireUsage(table.schema());
        execution.guard().requireAny(table.securable(), table.name(), Authority.OWN);
        NamedObject.Whole column = new NamedObject.Whole(
                table.id(),
                Names.column(table.name(), table.columns(), columnName).id());
        return execution.catalog().partsOf(table.id()).stream()
                .filter(part -> column.equals(part.partOf()) && part.definition() instanceof SequenceDefinition)
                .findFirst()
                .map(Spelling::of)
                .orElse(null);
    }

    private NamedObject toChange(String name, String function, Privilege privilege) {
        NamedObject sequence = allowed(name, privilege, Privilege.UPDATE);
        if (readOnly) {
            throw new AsterismException(
                    SqlState.READ_ONLY_TRANSACTION, "cannot call %s in a read-only transaction".formatted(function));
        }
        drawn.moved();
        return sequence;
    }

    /** Either privilege will do. */
    private NamedObject allowed(String name, Privilege usual, Privilege other) {
        NamedObject sequence = find(name);
        if (!execution.guard().rights().has(sequence.securable(), other)) {
            execution.guard().require(sequence.securable(), sequence.name(), usual);
        }
        return sequence;
    }

    private synchronized NamedObject find(String name) {
        return found.computeIfAbsent(name, text -> execution.names().path().sequence(Spelling.qualified(text)));
    }

    private static AsterismException noneYet(String sequence) {
        return new AsterismException(
                SqlState.NOT_IN_PREREQUISITE_STATE, "this session has not yet taken a number from " + sequence);
    }
}
