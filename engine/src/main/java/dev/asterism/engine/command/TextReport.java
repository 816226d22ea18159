package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.planner.OutputColumn;
import dev.asterism.storage.type.DataType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that answers with a few rows of text. */
interface TextReport extends Command.Read {
    List<String> labels();

    List<List<@Nullable Object>> rows(Execution execution);

    @Override
    default Shape describe(Execution execution) {
        return new Shape(columns(), List.of());
    }

    @Override
    default Answer run(Execution execution) {
        List<DataType> types = Collections.nCopies(labels().size(), DataType.VARCHAR);
        return new Answer(
                columns(),
                new BoxedRows(types, rows(execution), execution.settings().get(Setting.BATCH_ROWS)));
    }

    default List<OutputColumn> columns() {
        return labels().stream()
                .map(label -> new OutputColumn(label, DataType.VARCHAR, true, null))
                .toList();
    }
}
