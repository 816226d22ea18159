package dev.asterism.engine.system;

import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.StoredQueries;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes definitions as the SQL that makes them, under today's names. Each statement is a string of its own, with no semicolon. */
public final class DefinitionPrinter {
    private static final String INDENT = "\n    ";

    private final Catalog catalog;
    private final StoredQueries queries;

    public DefinitionPrinter(PlanningContext context) {
        this.catalog = context.snapshot().catalog();
        this.queries = new StoredQueries(context);
    }

    /** The statement that makes something, then those for its indexes, its owner and its comments. */
    public List<String> statements(Identified defined) {
        List<String> statements = new ArrayList<>();
        if (defined instanceof TableDefinition table) {
            statements.add(table(table));
            table.keys().stream().filter(key -> !key.isConstraint()).forEach(key -> statements.add(index(table, key)));
            addComments(statements, "TABLE", table, table.comment(), table.columns());
        } else if (defined instanceof ViewDefinition view) {
            statements.add(view.star() == null ? view(view) : star(view, view.star()));
            Materialization.indexed(view, catalog)
                    .ifPresent(table -> table.keys().forEach(key -> statements.add(index(table, key))));
            addComments(
                    statements, kindOf(view), view, view.comment(), view.star() == null ? view.columns() : List.of());
        } else {
            addObject(statements, (NamedObject) defined);
        }
        return statements;
    }

    private void addObject(List<String> statements, NamedObject object) {
        String target = name(object);
        if (object.definition() instanceof SequenceDefinition sequence) {
            statements.add("CREATE %sSEQUENCE %s AS %s %s%s"
                    .formatted(temporary(object), target, sequence.type(), options(sequence), owner(object)));
        } else if (object.definition() instanceof TypeDefinition) {
            statements.add(TypePrinter.statement(object, catalog));
        } else {
            statements.add(function(object));
            target += object.as(FunctionDefinition.class).parameters().stream()
                    .map(parameter -> TypePrinter.name(parameter.asColumn(), catalog))
                    .collect(Collectors.joining(", ", "(", ")"));
        }
        addComment(statements, object.definition().kind().toUpperCase(Locale.ROOT) + " " + target, object.comment());
    }

    public String schema(String name) {
        return catalog.findAttachment(name)
                .map(DefinitionPrinter::attachment)
                .orElse("CREATE SCHEMA " + Spelling.of(name));
    }

    /** The catalog holds no password, so none is printed. */
    private static String attachment(AttachmentDefinition attachment) {
        List<String> options = new ArrayList<>();
        Optional.ofNullable(attachment.user()).ifPresent(user -> options.add("USER " + Spelling.literal(user)));
        Optional.ofNullable(attachment.passwordVariable())
                .ifPresent(variable -> options.add("PASSWORD_ENV " + Spelling.literal(variable)));
        Optional.ofNullable(attachment.schema()).ifPresent(schema -> options.add("SCHEMA " + Spelling.literal(schema)));
        options.add("POOL_SIZE " + attachment.poolSize());
        return "ATTACH %s AS %s (%s)"
                .formatted(
                        Spelling.literal(attachment.url()), Spelling.of(attachment.name()), String.join(", ", options));
    }

    public String table(TableDefinition table) {
        List<String> elements = new ArrayList<>();
        table.columns().forEach(column -> elements.add(column(column)));
        table.keys().stream()
                .filter(KeyDefinition::isConstraint)
                .forEach(key -> elements.add(named(key.name(), key(table, key))));
        table.foreignKeys().forEach(key -> elements.add(named(key.name(), foreignKey(table, key))));
        table.checks().forEach(check -> elements.add(named(check.name(), check(check))));
        return "CREATE %sTABLE %s (%s%s\n)%s"
                .formatted(
                        temporary(table),
                        name(table),
                        INDENT,
                        String.join("," + INDENT, elements),
                        table.sortColumnIds().isEmpty() ? "" : " ORDER BY " + columns(table, table.sortColumnIds()));
    }

    private String column(ColumnDefinition column) {
        StringBuilder text =
                new StringBuilder(Spelling.of(column.name())).append(' ').append(TypePrinter.name(column, catalog));
        if (column.defaultSql() != null) {
            text.append(defaultClause(column.defaultSql()));
        }
        if (column.generatedSql() != null) {
            text.append(" GENERATED ALWAYS AS (").append(column.generatedSql()).append(") STORED");
        }
        ColumnDefinition.Identity identity = column.identity();
        if (identity != null) {
            text.append(" GENERATED %s AS IDENTITY (%s)"
                    .formatted(
                            identity.always() ? "ALWAYS" : "BY DEFAULT",
                            options(catalog.findObject(identity.sequenceId())
                                    .orElseThrow()
                                    .as(SequenceDefinition.class))));
        }
        return text.append(column.nullable() ? "" : " NOT NULL").toString();
    }

    static String defaultClause(String sql) {
        return " DEFAULT " + Clauses.asDefault(sql);
    }

    /** A primary or unique key, without its name. */
    public String key(TableDefinition table, KeyDefinition key) {
        return key.kind().name().replace('_', ' ') + " " + columns(table, key.columnIds())
                + enforcement(key.enforced());
    }

    public String foreignKey(TableDefinition table, ForeignKeyDefinition key) {
        TableDefinition parent = catalog.table(key.parentTableId());
        return "FOREIGN KEY %s REFERENCES %s%s%s%s"
                .formatted(
                        columns(table, key.columnIds()),
                        name(parent),
                        columns(parent, key.parentColumnIds()),
                        Clauses.actions(key),
                        enforcement(key.enforced()));
    }

    public String check(CheckDefinition check) {
        return "CHECK (" + check.sql() + ")";
    }

    /** Also for the index that serves a primary or unique key. */
    public String index(TableDefinition table, KeyDefinition key) {
        return "CREATE %sINDEX %s ON %s %s%s"
                .formatted(
                        key.rejectsDuplicates() || key.isPartlyUnique() ? "UNIQUE " : "",
                        Spelling.of(key.name()),
                        name(table),
                        columns(table, key.columnIds()),
                        key.partial() == null ? "" : " WHERE " + key.partial().sql());
    }

    /** A view's query alone. */
    public String query(ViewDefinition view) {
        return queries.textForToday(view);
    }

    private String kindOf(ViewDefinition view) {
        return Materialization.of(view.id(), catalog).isPresent() ? "MATERIALIZED VIEW" : "VIEW";
    }

    private String view(ViewDefinition view) {
        return "CREATE %s %s (%s) AS\n%s"
                .formatted(
                        kindOf(view),
                        name(view),
                        Spelling.list(view.columns().stream()
                                .map(ColumnDefinition::name)
                                .toList()),
                        query(view));
    }

    private String star(ViewDefinition view, StarDefinition star) {
        List<String> joins = new ArrayList<>();
        for (StarDefinition.Relation relation : star.relations()) {
            String condition = IntStream.range(0, relation.columnIds().size())
                    .mapToObj(key -> roleColumn(
                                    star,
                                    relation.parentRole(),
                                    relation.parentColumnIds().get(key)) + " = "
                            + roleColumn(
                                    star, relation.role(), relation.columnIds().get(key)))
                    .collect(Collectors.joining(" AND "));
            joins.add((relation.outer() ? "LEFT JOIN " : "JOIN ") + role(star, relation.role()) + " ON " + condition);
        }
        return "CREATE STAR SCHEMA %s ON %s (%s%s\n)"
                .formatted(name(view), role(star, star.factRole()), INDENT, String.join("," + INDENT, joins));
    }

    private String role(StarDefinition star, String role) {
        return name(catalog.table(star.tableId(role))) + " AS " + Spelling.of(role);
    }

    private String roleColumn(StarDefinition star, String role, int columnId) {
        return Spelling.of(role) + "."
                + Spelling.of(catalog.table(star.tableId(role)).column(columnId).name());
    }

    public String function(NamedObject object) {
        FunctionDefinition function = object.as(FunctionDefinition.class);
        List<String> parameters = new ArrayList<>(
                function.parameters().stream().map(this::parameter).toList());
        List<String> results = function.results().stream().map(this::parameter).toList();
        String returns;
        if (function.results().get(0).name().isEmpty()) {
            returns = (function.returnsSet() ? "SETOF " : "") + results.get(0);
        } else if (function.returnsSet()) {
            returns = "TABLE (" + String.join(", ", results) + ")";
        } else {
            results.forEach(result -> parameters.add("OUT " + result));
            returns = results.size() > 1
                    ? "record"
                    : TypePrinter.name(function.results().get(0).asColumn(), catalog);
        }
        String body = switch (function.form()) {
            case QUOTED -> "AS " + Clauses.dollarQuoted(function.body());
            case RETURN -> "RETURN " + queries.textForToday(object);
            case ATOMIC -> "BEGIN ATOMIC " + queries.textForToday(object) + "; END";
        };
        return "CREATE FUNCTION %s(%s) RETURNS %s\nLANGUAGE sql %s%s\n%s"
                .formatted(
                        name(object),
                        String.join(", ", parameters),
                        returns,
                        function.volatility(),
                        function.strict() ? " STRICT" : "",
                        body);
    }

    private String parameter(FunctionDefinition.Parameter parameter) {
        return (parameter.name().isEmpty() ? "" : Spelling.of(parameter.name()) + " ")
                + TypePrinter.name(parameter.asColumn(), catalog)
                + (parameter.defaultSql() == null ? "" : " DEFAULT " + parameter.defaultSql());
    }

    private static String options(SequenceDefinition sequence) {
        return "START WITH %d INCREMENT BY %d MINVALUE %d MAXVALUE %d%s"
                .formatted(
                        sequence.start(),
                        sequence.increment(),
                        sequence.minimum(),
                        sequence.maximum(),
                        sequence.cycles() ? " CYCLE" : "");
    }

    private String owner(NamedObject sequence) {
        NamedObject.Whole whole = sequence.partOf();
        if (whole == null || whole.columnId() == null) {
            return "";
        }
        TableDefinition table = catalog.table(whole.id());
        return " OWNED BY " + name(table) + "."
                + Spelling.of(table.column(whole.columnId()).name());
    }

    private static void addComments(
            List<String> statements,
            String kind,
            Identified relation,
            @Nullable String comment,
            List<ColumnDefinition> columns) {
        addComment(statements, kind + " " + name(relation), comment);
        columns.forEach(column -> addComment(
                statements, "COLUMN " + name(relation) + "." + Spelling.of(column.name()), column.comment()));
    }

    private static void addComment(List<String> statements, String target, @Nullable String comment) {
        if (comment != null) {
            statements.add("COMMENT ON " + target + " IS " + Spelling.literal(comment));
        }
    }

    private static String name(Identified named) {
        return SearchPath.isTemporary(named.schema()) ? Spelling.of(named.name()) : Spelling.of(named);
    }

    private static String temporary(Identified named) {
        return SearchPath.isTemporary(named.schema()) ? "TEMPORARY " : "";
    }

    private static String named(String name, String constraint) {
        return "CONSTRAINT " + Spelling.of(name) + " " + constraint;
    }

    private static String columns(TableDefinition table, List<Integer> ids) {
        return "("
                + Spelling.list(ids.stream().map(id -> table.column(id).name()).toList()) + ")";
    }

    private static String enforcement(boolean enforced) {
        return enforced ? "" : " NOT ENFORCED";
    }
}
