package dev.asterism.calcite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexDynamicParam;
import org.jspecify.annotations.Nullable;

/**
 * A piece of Asterism's SQL, with the parameter of Calcite's statement that stands behind each of its question marks.
 *
 * @param indexed for a padded column that is read as plain text, the column itself, which an index can find
 */
record Sql(
        String text,
        List<RexDynamicParam> parameters,
        @Nullable Sql indexed) {
    /** Puts a piece in the place of each {@code %s}. The template is always ours; users' text only comes in pieces. */
    static Sql of(String template, Sql... pieces) {
        String[] around = template.split("%s", -1);
        StringBuilder text = new StringBuilder(around[0]);
        List<RexDynamicParam> parameters = new ArrayList<>();
        for (int i = 0; i < pieces.length; i++) {
            text.append(pieces[i].text).append(around[i + 1]);
            parameters.addAll(pieces[i].parameters);
        }
        return new Sql(text.toString(), parameters, null);
    }

    static Sql join(String separator, List<Sql> pieces) {
        return new Sql(
                pieces.stream().map(Sql::text).collect(Collectors.joining(separator)),
                pieces.stream().flatMap(piece -> piece.parameters.stream()).toList(),
                null);
    }

    static Sql name(String name) {
        return new Sql('"' + name.replace("\"", "\"\"") + '"', List.of(), null);
    }

    static Sql string(String value) {
        return new Sql("'" + value.replace("'", "''") + "'", List.of(), null);
    }

    static Sql parameter(RexDynamicParam parameter) {
        return new Sql("?", List.of(parameter), null);
    }

    /** All the pieces, or nothing if one is missing. */
    static <T> Optional<List<Sql>> all(List<? extends T> items, Function<T, Optional<Sql>> write) {
        List<Sql> pieces = new ArrayList<>();
        for (T item : items) {
            Optional<Sql> piece = write.apply(item);
            if (piece.isEmpty()) {
                return Optional.empty();
            }
            pieces.add(piece.get());
        }
        return Optional.of(pieces);
    }

    Sql indexedBy(Sql column) {
        return new Sql(text, parameters, column);
    }
}
