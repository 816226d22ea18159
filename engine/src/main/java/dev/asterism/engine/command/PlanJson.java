package dev.asterism.engine.command;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.executor.explain.Step;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The document of {@code EXPLAIN (FORMAT JSON)}. docs/explain.md lists its fields. */
final class PlanJson {
    /** The limits on a statement already bound the depth of its plan. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build());

    private PlanJson() {}

    /** The rules are null unless they were asked for. */
    static String text(Step root, List<String> notes, @Nullable List<String> rules) {
        ObjectNode document = JSON.createObjectNode();
        write(root, document.putObject("plan"));
        document.putPOJO("notes", notes);
        if (rules != null) {
            document.putPOJO("rules", rules);
        }
        try {
            return JSON.writeValueAsString(document);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Step step, ObjectNode object) {
        object.put("node", step.node()).put("summary", step.summary());
        write(step.details(), object.putObject("details"));
        write(step.figures(), object.putObject("figures"));
        ArrayNode warnings = object.putArray("warnings");
        for (Step.Warning warning : step.warnings()) {
            warnings.addObject()
                    .put("kind", warning.kind())
                    .put("rows", warning.rows())
                    .put("message", warning.message());
        }
        ArrayNode inputs = object.putArray("inputs");
        for (Step input : step.inputs()) {
            write(input, inputs.addObject());
        }
    }

    private static void write(List<Step.Fact> facts, ObjectNode object) {
        facts.forEach(fact -> object.putPOJO(fact.name(), fact.value()));
    }
}
