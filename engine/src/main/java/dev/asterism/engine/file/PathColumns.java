package dev.asterism.engine.file;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that files get from their names: the name itself on request, and those of partitions' folders. */
final class PathColumns {
    static final String FILENAME = "FILENAME";
    static final String HIVE_PARTITIONING = "HIVE_PARTITIONING";

    /** A value as a name has it, and the type that it is to have. */
    record Text(@Nullable String value, DataType type) {
        private Expression convert(EvaluationContext evaluation) {
            Expression cast = new Expression.Cast(new Expression.Literal(value, DataType.VARCHAR), type, true);
            return new Expression.Literal(Evaluators.constant(cast, evaluation), type);
        }
    }

    private final @Nullable String nameColumn;
    private final Map<InputFile, Map<String, @Nullable String>> values = new HashMap<>();
    private final Set<String> keys = new LinkedHashSet<>();

    PathColumns(List<InputFile> files, FileOptions options) {
        this.nameColumn = options.text(FILENAME)
                .filter(given -> !given.matches("(?i)false|off|0"))
                .map(given -> given.matches("(?i)|true|on|1") ? "filename" : given)
                .orElse(null);
        boolean partitioned = options.flag(HIVE_PARTITIONING).orElse(true);
        for (InputFile file : files) {
            Map<String, @Nullable String> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            Map<String, @Nullable String> folders = partitioned ? PartitionNames.of(file.name()) : Map.of();
            folders.forEach((key, value) -> {
                own.put(key, value);
                if (keys.stream().noneMatch(key::equalsIgnoreCase) && !key.equalsIgnoreCase(nameColumn)) {
                    keys.add(key);
                }
            });
            if (nameColumn != null) {
                own.put(nameColumn, file.name());
            }
            values.put(file, own);
        }
    }

    /** The column for a file's name, and then those of partitions. */
    List<String> names() {
        return Stream.concat(Stream.ofNullable(nameColumn), keys.stream()).toList();
    }

    boolean isFileName(@Nullable String column) {
        return column != null && column.equals(nameColumn);
    }

    DataType typeOf(String column) {
        return isFileName(column)
                ? DataType.VARCHAR
                : PartitionNames.typeOf(values.values().stream()
                        .<@Nullable String>map(own -> own.get(column))
                        .toList());
    }

    /** Fails if a file is in no folder of that column. */
    void requireForAll(String column, List<InputFile> files) {
        for (InputFile file : files) {
            if (!of(file).containsKey(column)) {
                throw new AsterismException(
                        SqlState.BAD_FILE_FORMAT,
                        "%s is in no folder %s=..., as other files are; give UNION_BY_NAME for a NULL there, or HIVE_PARTITIONING false"
                                .formatted(file.name(), column));
            }
        }
    }

    /** @param converted the texts that this scan has converted so far, since many files share each folder */
    Expression valueOf(
            InputFile file,
            String name,
            FileColumn column,
            EvaluationContext evaluation,
            Map<Text, Expression> converted) {
        String text = of(file).get(name);
        if (PartitionNames.isNull(text, column.type())) {
            return new Expression.Literal(null, column.type());
        }
        try {
            return converted.computeIfAbsent(new Text(text, column.type()), key -> key.convert(evaluation));
        } catch (AsterismException failure) {
            throw failure.saying(
                            "the name of %s, column %s: %s".formatted(file.name(), column.name(), failure.problem()))
                    .aboutColumn(column.name());
        }
    }

    private Map<String, @Nullable String> of(InputFile file) {
        return Objects.requireNonNull(values.get(file));
    }
}
