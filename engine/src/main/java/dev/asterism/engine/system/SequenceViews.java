package dev.asterism.engine.system;

import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;

/** The view that lists sequences. As in PostgreSQL, it leaves out those of identity columns, and gives numbers as text. */
final class SequenceViews {
    private SequenceViews() {}

    static SystemView<?> sequences() {
        return new SystemView<NamedObject>(
                        "sequences",
                        catalog -> catalog.objects(SequenceDefinition.class).stream()
                                .filter(sequence ->
                                        catalog.identityColumnOf(sequence).isEmpty()))
                .fullName("sequence", NamedObject::schema, NamedObject::name)
                .text("data_type", sequence -> of(sequence).type().kind().standardName())
                .integer(
                        "numeric_precision",
                        sequence -> TypeFacts.precision(of(sequence).type()))
                .integer(
                        "numeric_precision_radix",
                        sequence -> TypeFacts.radix(of(sequence).type()))
                .integer("numeric_scale", sequence -> 0)
                .text("start_value", sequence -> Long.toString(of(sequence).start()))
                .text("minimum_value", sequence -> Long.toString(of(sequence).minimum()))
                .text("maximum_value", sequence -> Long.toString(of(sequence).maximum()))
                .text("increment", sequence -> Long.toString(of(sequence).increment()))
                .yesOrNo("cycle_option", sequence -> of(sequence).cycles())
                .text("remarks", NamedObject::comment);
    }

    private static SequenceDefinition of(NamedObject sequence) {
        return sequence.as(SequenceDefinition.class);
    }
}
