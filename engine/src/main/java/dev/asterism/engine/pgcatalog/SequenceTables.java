package dev.asterism.engine.pgcatalog;

import com.google.common.base.Splitter;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.system.SystemView;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.journal.SequenceCounter;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.type.DataType;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of sequences, and the one row that each sequence has as a table. */
final class SequenceTables {
    private SequenceTables() {}

    static List<Filling<?>> all() {
        return List.of(
                sequences("pg_sequence", "seqtypid seqstart seqmin seqmax seqincrement seqcycle seqcache")
                        .keys("seqrelid")
                        .lookUp("seqrelid", Reader::oid),
                sequences("pg_sequences", "data_type start_value min_value max_value increment_by cycle cache_size")
                        .keys("sequencename")
                        .with("schemaname", NamedObject::schema)
                        .with("sequencename", NamedObject::name)
                        .lookUp(
                                "sequenceowner",
                                (reader, sequence) ->
                                        reader.protection(sequence).owner())
                        .lookUp("last_value", SequenceTables::lastValue));
    }

    /** A sequence's row has the columns {@link SystemTable#SEQUENCE_COLUMNS}. */
    static SystemView<?> position(long id) {
        SystemView<SequenceCounter.Position> view = SystemView.seenFrom("sequence", UserRole.NONE, viewpoint -> {
            NamedObject sequence = viewpoint.snapshot().catalog().findObject(id).orElseThrow();
            viewpoint.guard().require(sequence.securable(), sequence.name(), Privilege.SELECT);
            return Stream.of(viewpoint.outside().position(of(sequence)));
        });
        return view.add("last_value", DataType.BIGINT, SequenceCounter.Position::value)
                .add("log_cnt", DataType.BIGINT, position -> 0)
                .add("is_called", DataType.BOOLEAN, SequenceCounter.Position::called);
    }

    /** The two lists have the same facts under other names. */
    private static Filling<NamedObject> sequences(String name, String columns) {
        Iterator<String> column = Splitter.on(' ').split(columns).iterator();
        return new Filling<NamedObject>(name, (reader, focus) -> reader.objects(SequenceDefinition.class, focus))
                .with(column.next(), sequence -> Oids.of(of(sequence).type()))
                .with(column.next(), sequence -> of(sequence).start())
                .with(column.next(), sequence -> of(sequence).minimum())
                .with(column.next(), sequence -> of(sequence).maximum())
                .with(column.next(), sequence -> of(sequence).increment())
                .with(column.next(), sequence -> of(sequence).cycles())
                .always(column.next(), 1);
    }

    private static @Nullable Long lastValue(Reader reader, NamedObject sequence) {
        SequenceCounter.Position position = reader.viewpoint().outside().position(of(sequence));
        boolean mayRead = Stream.of(Privilege.SELECT, Privilege.USAGE)
                .anyMatch(privilege -> reader.rights().has(sequence.securable(), privilege));
        return mayRead && position.called() ? Long.valueOf(position.value()) : null;
    }

    private static SequenceDefinition of(NamedObject sequence) {
        return sequence.as(SequenceDefinition.class);
    }
}
