package dev.asterism.planner;

import com.google.common.collect.Lists;
import dev.asterism.planner.bind.BoundText;
import dev.asterism.planner.bind.PortableText;
import dev.asterism.planner.parser.TypeSpelling;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.Map;

/** Gives the stored queries of views and functions in the form that a dump needs; see {@link PortableText}. */
public final class PortableQueries {
    private final StoredQueries queries;

    public PortableQueries(PlanningContext context) {
        this.queries = new StoredQueries(context);
    }

    /** A view's text names its columns itself, since a dump writes no list of them. */
    public String text(Identified holder) {
        // Binding such a view would open its files, or ask another database.
        if (holder instanceof ViewDefinition view && !view.attachedColumns().isEmpty()) {
            return TypeSpelling.forPostgresql(view.sql());
        }
        BoundText bound = queries.bind(StoredQueries.with(holder, queries.textForToday(holder), Map.of()));
        if (holder instanceof ViewDefinition view) {
            return bound.portable(Lists.transform(view.columns(), ColumnDefinition::name), view.name());
        }
        return bound.portable(
                Lists.transform(
                        ((NamedObject) holder).as(FunctionDefinition.class).parameters(),
                        FunctionDefinition.Parameter::name),
                null);
    }
}
