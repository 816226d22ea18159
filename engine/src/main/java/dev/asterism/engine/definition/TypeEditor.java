package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.planner.StoredQueries;
import dev.asterism.planner.TableTexts;
import dev.asterism.planner.bind.UserTypes;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.planner.statement.TypeAction;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.EnumType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes and changes enums and domains. Every column, domain and function of an enum has a copy of it, and all change together. */
public final class TypeEditor {
    private final Execution execution;
    private final UserTypes types;

    public TypeEditor(Execution execution) {
        this.execution = execution;
        this.types = new UserTypes(execution.names().path());
    }

    public void create(QualifiedName written, TypeAction.CreateEnum create) {
        long id = execution.store().newTableId();
        NamedObject type =
                named(id, written, new TypeDefinition(EnumType.of(id, written.name(), create.labels()), null));
        execution.changeCatalog(catalog -> catalog.withObject(type));
    }

    public void create(QualifiedName written, TypeAction.CreateDomain create) {
        UserTypes.Meaning base = types.resolve(create.base());
        NamedObject parent = base.named();
        TypeDefinition.Domain inherited =
                parent == null ? TypeDefinition.Domain.WITHOUT_RULES : UserTypes.rules(parent);
        List<CheckDefinition> checks = new ArrayList<>(inherited.checks());
        for (TableElement.Check check : create.checks()) {
            checks.add(new CheckDefinition(
                    check.name() == null ? freeName(written.name() + "_check", checks) : check.name(), check.sql()));
        }
        TypeDefinition.Domain rules = new TypeDefinition.Domain(
                create.nullable() && inherited.nullable(),
                create.defaultSql() == null ? inherited.defaultSql() : create.defaultSql(),
                checks);
        NamedObject domain = named(execution.store().newTableId(), written, new TypeDefinition(base.type(), rules))
                .withUses(parent == null ? List.of() : List.of(parent.id()));
        NamedObject checked = withTexts(domain, execution.tableTexts());
        execution.changeCatalog(catalog -> catalog.withObject(checked));
    }

    private static String freeName(String stem, List<CheckDefinition> taken) {
        return Stream.iterate(0, number -> number + 1)
                .map(number -> number == 0 ? stem : stem + number)
                .filter(name -> taken.stream().noneMatch(check -> Names.same(check.name(), name)))
                .findFirst()
                .orElseThrow();
    }

    private NamedObject named(long id, QualifiedName written, TypeDefinition definition) {
        Names names = execution.names();
        return new NamedObject(id, names.schema(written.schemaOr(names.defaultSchema())), written.name(), definition);
    }

    /** A domain whose default and checks are written as they are to be stored. */
    static NamedObject withTexts(NamedObject domain, TableTexts texts) {
        TableDefinition table = texts.define(UserTypes.asTable(domain));
        TypeDefinition.Domain rules = new TypeDefinition.Domain(
                UserTypes.rules(domain).nullable(), table.columns().get(0).defaultSql(), table.checks());
        return domain.withDefinition(
                        new TypeDefinition(domain.as(TypeDefinition.class).type(), rules))
                .withUses(Stream.concat(domain.uses().stream(), table.uses().stream())
                        .distinct()
                        .toList());
    }

    public void addLabel(QualifiedName name, TypeAction.AddLabel add) {
        EnumType type = enumNamed(name);
        if (add.ifNotExists() && type.has(add.label())) {
            return;
        }
        int place =
                add.neighbour() == null ? type.labels().size() : type.placeOf(add.neighbour()) + (add.after() ? 1 : 0);
        execution.changeCatalog(catalog -> replacing(catalog, type.withLabel(place, add.label())));
    }

    /** Stored texts are bound under the old labels, and written again with the new. */
    public void renameLabel(QualifiedName name, TypeAction.RenameLabel rename) {
        EnumType renamed = enumNamed(name).withLabelRenamed(rename.from(), rename.to());
        Catalog before = execution.catalog();
        Catalog naming = replacing(before, renamed);
        TableTexts texts = new TableTexts(
                execution.names().path(), naming, execution.evaluation().timeZone());
        StoredQueries queries = new StoredQueries(execution.planningContext());
        Catalog rewritten = before;
        for (Identified user : before.all().toList()) {
            if (StoredQueries.isOne(user)) {
                if (mayHoldLabel(StoredQueries.text(user), rename.from())) {
                    rewritten = rewritten.with(StoredQueries.with(
                            user, queries.bind(user).withAliases(naming), StoredQueries.columnLimits(user)));
                }
            } else if (user instanceof TableDefinition table && table.uses().contains(renamed.id())) {
                rewritten = rewritten.withTable(texts.define(table));
            } else if (isDomain(user)) {
                rewritten = rewritten.withObject(withTexts((NamedObject) user, texts));
            }
        }
        Catalog changed = replacing(rewritten, renamed);
        execution.changeCatalog(catalog -> changed);
    }

    /** Spares most queries from being bound, which may need an attached database or a file. */
    private static boolean mayHoldLabel(String sql, String label) {
        return sql.contains(label) || sql.contains("\\") || !label.matches("[^'\"]*");
    }

    static boolean isDomain(Identified named) {
        return named instanceof NamedObject object
                && object.definition() instanceof TypeDefinition type
                && type.domain() != null;
    }

    private EnumType enumNamed(QualifiedName name) {
        NamedObject found = types.find(name);
        if (isDomain(found)) {
            throw new AsterismException(SqlState.WRONG_OBJECT_TYPE, found.describe() + " is not an enum");
        }
        return (EnumType) found.as(TypeDefinition.class).type();
    }

    /** Gives an enum that has been renamed its name in every copy. */
    static Catalog withOwnName(Catalog catalog, long id) {
        return catalog.findObject(id)
                .filter(object -> object.definition() instanceof TypeDefinition && !isDomain(object))
                .map(object -> replacing(
                        catalog, ((EnumType) object.as(TypeDefinition.class).type()).withName(object.name())))
                .orElse(catalog);
    }

    private static Catalog replacing(Catalog catalog, EnumType changed) {
        Catalog replaced = catalog;
        for (Identified user : catalog.all().toList()) {
            Identified now = user;
            if (user instanceof TableDefinition table) {
                now = table.withColumns(replacing(table.columns(), changed));
            } else if (user instanceof ViewDefinition view) {
                now = view.withColumns(replacing(view.columns(), changed));
            } else if (user instanceof NamedObject object && object.definition() instanceof TypeDefinition type) {
                now = object.withDefinition(new TypeDefinition(changed.inPlaceOfOlder(type.type()), type.domain()));
            } else if (user instanceof NamedObject object
                    && object.definition() instanceof FunctionDefinition function) {
                now = object.withDefinition(FunctionSignatures.withEnum(function, changed));
            }
            replaced = now.equals(user) ? replaced : replaced.with(now);
        }
        return replaced;
    }

    private static List<ColumnDefinition> replacing(List<ColumnDefinition> columns, EnumType changed) {
        return columns.stream().map(column -> column.withEnum(changed)).toList();
    }

    /** A new or retyped column, with the type that its statement named. */
    ColumnDefinition resolved(ColumnDefinition column) {
        UserTypes.Meaning meaning = types.resolve(column.type());
        return meaning.named() == null
                ? column
                : column.withType(meaning.type()).withDomainId(meaning.domainId());
    }

    /** Drops the columns of some types that are about to go, and those of the domains that will go with them. */
    public static void dropColumnsOf(List<Identified> dropped, Cascade cascade, Execution execution) {
        for (Identified type : dropped) {
            if (!(type instanceof NamedObject object && object.definition() instanceof TypeDefinition)) {
                continue;
            }
            for (Identified user : Dependencies.usersOf(execution.catalog(), List.of(type))) {
                if (user instanceof TableDefinition table) {
                    table.columns().stream()
                            .filter(column -> column.typeIds().contains(type.id()))
                            .forEach(column -> {
                                cascade.to(
                                        type.name(), "column \"%s\" of %s".formatted(column.name(), table.describe()));
                                try (Execution now = execution.withParameters(List.of())) {
                                    new TableEditor(now, now.catalog().table(table.id()))
                                            .apply(new Alteration.DropColumn(column.name(), true, true));
                                }
                            });
                } else {
                    dropColumnsOf(List.of(user), cascade, execution);
                }
            }
        }
    }
}
