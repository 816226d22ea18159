package dev.asterism.engine.pgcatalog;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.asterism.engine.system.InformationSchema;
import dev.asterism.engine.system.SystemView;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.storage.catalog.Catalog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The system's two schemas. Each is defined when a statement first looks into it. */
public final class SystemSchemas implements SystemTables {
    public static final SystemSchemas ALL = new SystemSchemas();

    private static final Map<String, Supplier<Map<String, SystemView<?>>>> VIEWS = Map.of(
            PG_CATALOG, Suppliers.memoize(SystemSchemas::define), SystemView.SCHEMA, InformationSchema::viewsByName);

    private SystemSchemas() {}

    public static boolean isOne(String schema) {
        return VIEWS.containsKey(Catalog.fold(schema));
    }

    /** Whether a scan reads the rows of a {@link SystemTable}. */
    public static boolean supplies(ExternalScanExec scan) {
        int dot = scan.source().indexOf('.');
        return scan.attached() == null
                && dot > 0
                && (VIEWS.containsKey(scan.source().substring(0, dot))
                        || scan.source().startsWith(SystemTable.SEQUENCE));
    }

    /** The view that such a scan reads. */
    public static SystemView<?> viewOf(ExternalScanExec scan) {
        int dot = scan.source().indexOf('.');
        String name = scan.source().substring(dot + 1);
        return scan.source().startsWith(SystemTable.SEQUENCE)
                ? SequenceTables.position(Long.parseLong(name))
                : Objects.requireNonNull(views(scan.source().substring(0, dot)).get(name));
    }

    @Override
    public List<String> schemas() {
        return List.of(PG_CATALOG, SystemView.SCHEMA);
    }

    @Override
    public Map<String, SystemTable> in(String schema) {
        return Maps.transformValues(views(schema), SystemView::table);
    }

    private static Map<String, SystemView<?>> views(String schema) {
        return Objects.requireNonNull(VIEWS.get(schema)).get();
    }

    private static Map<String, SystemView<?>> define() {
        Map<String, SystemView<?>> views = new LinkedHashMap<>();
        Stream.of(
                        RelationTables.all(),
                        ColumnTables.all(),
                        ConstraintTables.all(),
                        SequenceTables.all(),
                        TypeTables.all(),
                        FunctionTables.all(),
                        RoleTables.all(),
                        DependencyTables.all(),
                        DatabaseTables.all(),
                        ActivityTables.all())
                .flatMap(List::stream)
                .forEach(filling -> views.put(filling.name(), filling.view()));
        Shape.ALL
                .keySet()
                .forEach(name -> views.computeIfAbsent(
                        name, empty -> Filling.of(empty, List.of()).view()));
        return views;
    }
}
