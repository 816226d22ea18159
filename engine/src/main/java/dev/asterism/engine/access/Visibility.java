package dev.asterism.engine.access;

import dev.asterism.planner.schema.Access;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a catalog down to what a role may use, for listings. A role that is built in sees all of it. */
public final class Visibility {
    private static final String HIDDEN_EXPRESSION = "NULL /* hidden */";

    private final Catalog catalog;
    private final Rights rights;
    private final @Nullable String temporarySchema;

    /** The temporary schema is the session's own; null if it has none. */
    public Visibility(Catalog catalog, Rights rights, @Nullable String temporarySchema) {
        this.temporarySchema = temporarySchema;
        this.catalog = catalog;
        this.rights = rights;
    }

    public static Catalog of(Catalog catalog, Rights rights) {
        return rights.builtIn() == UserRole.NONE ? new Visibility(catalog, rights, null).visible() : catalog;
    }

    /** A listing holds the tables of attached databases as if they were stored. */
    public static Securable securable(Identified object, Catalog catalog) {
        return catalog.findAttachment(object.schema()).isPresent()
                ? Securable.attachedTable(Catalog.fold(object.schema()), null, object.name())
                : object.securable();
    }

    /** Whether a role may read the text of each view and each policy that has gone into a plan. */
    public static boolean showsTexts(Access access, Catalog catalog, Rights rights) {
        Visibility visibility = new Visibility(catalog, rights, null);
        boolean policies = access.policies().entrySet().stream()
                .allMatch(obeyed -> obeyed.getValue().orElse(List.of()).isEmpty()
                        || rights.owns(Securable.table(obeyed.getKey().table())));
        return policies
                && (rights.builtIn() != UserRole.NONE
                        || access.needs().stream()
                                .allMatch(need ->
                                        !(catalog.find(need.object().id()).orElse(null) instanceof ViewDefinition view)
                                                || rights.owns(view.securable())
                                                || (view.star() != null && visibility.shows(view.star()))));
    }

    public Stream<String> schemas() {
        return catalog.schemas().stream().filter(this::showsSchema);
    }

    public boolean showsSchema(String schema) {
        return SearchPath.isTemporary(schema)
                ? schema.equals(temporarySchema)
                : rights.knows(catalog.securable(schema));
    }

    /** Whether listings have an object. What is in no schema is a hidden part of something else. */
    public boolean shows(Identified object) {
        boolean hidden = object.schema().equals(NamedObject.NO_SCHEMA)
                || (object instanceof NamedObject part && part.definition() instanceof Materialization)
                || (SearchPath.isTemporary(object.schema()) && !object.schema().equals(temporarySchema));
        return !hidden && mayUse(object);
    }

    /** One object that is shown, without what the role may not see of it. This does not depend on how many others there are. */
    public Identified cutDown(Identified object) {
        if (rights.builtIn() != UserRole.NONE) {
            return object;
        }
        return object instanceof TableDefinition table
                ? cut(table)
                : object instanceof ViewDefinition view ? cut(view) : object;
    }

    private Catalog visible() {
        List<String> schemas = catalog.schemas().stream()
                .filter(schema -> SearchPath.isTemporary(schema) || rights.knows(catalog.securable(schema)))
                .toList();
        return catalog.edited(
                schemas,
                catalog.all()
                        .filter(object -> !mayUse(object))
                        .map(Identified::id)
                        .toList(),
                catalog.tables().stream().filter(this::mayUse).map(this::cut).toList(),
                catalog.views().stream().filter(this::mayUse).map(this::cut).toList(),
                catalog.attachments().stream()
                        .filter(attachment -> rights.knows(catalog.securable(attachment.name())))
                        .toList());
    }

    private boolean mayUse(Identified object) {
        // It shows only through its view.
        if (object instanceof NamedObject part && part.definition() instanceof Materialization) {
            return true;
        }
        return (SearchPath.isTemporary(object.schema())
                        || rights.has(catalog.securable(object.schema()), Privilege.USAGE))
                && rights.knows(securable(object, catalog));
    }

    private boolean shows(TableDefinition table, List<Integer> columnIds) {
        return mayUse(table) && columnIds.stream().allMatch(id -> rights.knows(securable(table, catalog), id));
    }

    /** If any column is hidden, so are the expressions that could name it. */
    private TableDefinition cut(TableDefinition table) {
        List<ColumnDefinition> known = known(table, table.columns());
        boolean whole = known.size() == table.columns().size();
        List<ColumnDefinition> columns = known.stream()
                .map(column ->
                        whole || column.generatedSql() == null ? column : column.withGeneratedSql(HIDDEN_EXPRESSION))
                .toList();
        return table.withKeys(table.keys().stream()
                        .filter(key -> shows(table, key.columnIds()) && (whole || key.partial() == null))
                        .toList())
                .withForeignKeys(table.foreignKeys().stream()
                        .filter(key -> shows(table, key.columnIds())
                                && shows(catalog.table(key.parentTableId()), key.parentColumnIds()))
                        .toList())
                .withChecks(whole ? table.checks() : List.of())
                .withColumns(columns);
    }

    /** Only its owner is shown a view's text, which tells of what it hides. */
    private ViewDefinition cut(ViewDefinition view) {
        StarDefinition star = view.star();
        ViewDefinition cut =
                view.withColumns(known(view, view.columns())).withStar(star != null && shows(star) ? star : null);
        return rights.owns(view.securable()) ? cut : cut.withText("", List.of(), Map.of());
    }

    private boolean shows(StarDefinition star) {
        return star.relations().stream()
                .allMatch(relation -> shows(catalog.table(relation.tableId()), relation.columnIds())
                        && shows(catalog.table(star.tableId(relation.parentRole())), relation.parentColumnIds()));
    }

    private List<ColumnDefinition> known(Identified relation, List<ColumnDefinition> columns) {
        Securable object = securable(relation, catalog);
        return columns.stream()
                .filter(column -> rights.knows(object, column.id()))
                .toList();
    }
}
