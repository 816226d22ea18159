package dev.asterism.storage.codec;

import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.ObjectDefinition;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
import java.util.Optional;

/** Named objects as the format stores them. */
final class ObjectCodec {
    private ObjectCodec() {}

    static Stored.NamedObject encode(NamedObject object) {
        Stored.NamedObject.Builder stored =
                Stored.NamedObject.newBuilder().setId(object.id()).addAllUses(object.uses());
        stored.getNameBuilder().setSchema(object.schema()).setName(object.name());
        Optional<NamedObject.Whole> whole = Optional.ofNullable(object.partOf());
        whole.map(NamedObject.Whole::id).ifPresent(stored::setWholeId);
        whole.map(NamedObject.Whole::columnId).ifPresent(stored::setWholeColumnId);
        Optional.ofNullable(object.comment()).ifPresent(stored::setComment);
        ObjectDefinition definition = object.definition();
        if (definition instanceof SequenceDefinition sequence) {
            stored.setSequence(encode(sequence));
        } else if (definition instanceof Materialization part) {
            stored.getMaterializationBuilder()
                    .setZone(part.zone())
                    .setTableId(part.tableId())
                    .setFilled(part.isFilled())
                    .setReason(part.reason())
                    .addAllIndexes(
                            part.indexes().stream().map(CatalogCodec::encode).toList());
        } else if (definition instanceof TypeDefinition type) {
            stored.setUserType(UserTypeCodec.encode(type));
        } else {
            stored.setFunction(FunctionCodec.encode((FunctionDefinition) definition));
        }
        return stored.build();
    }

    static NamedObject decode(Stored.NamedObject object) {
        ObjectDefinition definition = switch (object.getDefinitionCase()) {
            case SEQUENCE -> decode(object.getSequence());
            case FUNCTION -> FunctionCodec.decode(object.getFunction());
            case USER_TYPE -> UserTypeCodec.decode(object.getUserType());
            case MATERIALIZATION -> {
                Stored.Materialization part = object.getMaterialization();
                yield new Materialization(
                        part.getZone(),
                        part.getTableId(),
                        part.getFilled(),
                        part.getReason(),
                        part.getIndexesList().stream().map(CatalogCodec::decode).toList());
            }
            case DEFINITION_NOT_SET -> throw AsterismException.unsupported("a newer kind of object");
        };
        Integer columnId = object.hasWholeColumnId() ? object.getWholeColumnId() : null;
        return new NamedObject(
                object.getId(),
                object.getName().getSchema(),
                object.getName().getName(),
                definition,
                object.getUsesList(),
                object.hasWholeId() ? new NamedObject.Whole(object.getWholeId(), columnId) : null,
                object.hasComment() ? object.getComment() : null);
    }

    private static Stored.Sequence encode(SequenceDefinition sequence) {
        return Stored.Sequence.newBuilder()
                .setType(TypeCodec.encode(sequence.type()))
                .setStart(sequence.start())
                .setIncrement(sequence.increment())
                .setMinimum(sequence.minimum())
                .setMaximum(sequence.maximum())
                .setCycles(sequence.cycles())
                .setCounterId(sequence.counterId())
                .setFirst(sequence.first())
                .build();
    }

    private static SequenceDefinition decode(Stored.Sequence sequence) {
        return new SequenceDefinition(
                TypeCodec.decode(sequence.getType()),
                sequence.getStart(),
                sequence.getIncrement(),
                sequence.getMinimum(),
                sequence.getMaximum(),
                sequence.getCycles(),
                sequence.getCounterId(),
                sequence.getFirst());
    }
}
