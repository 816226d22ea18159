package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.planner.statement.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SHOW name} and {@code SHOW ALL}. */
record ShowSettingCommand(Statement.ShowOption show) implements TextReport {
    @Override
    public List<String> labels() {
        return showsAll()
                ? List.of("name", "setting")
                : List.of(
                        show.name().equals("search_path")
                                ? show.name()
                                : Setting.named(show.name()).name());
    }

    @Override
    public List<List<@Nullable Object>> rows(Execution execution) {
        Settings settings = execution.settings();
        return showsAll()
                ? Setting.ALL.stream()
                        .map(setting -> BoxedRows.row(setting.name(), settings.text(setting)))
                        .toList()
                : List.of(BoxedRows.row(execution.session().shown(Setting.named(show.name()), settings)));
    }

    private boolean showsAll() {
        return show.name().equals("all");
    }
}
