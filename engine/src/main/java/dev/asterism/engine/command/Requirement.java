package dev.asterism.engine.command;

import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.definition.ObjectFinder;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.schema.Access;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a role needs to run a statement. It is checked before every execution, and before a statement is described. */
public interface Requirement {
    /** For a statement that touches only its own session, or that shows each role only its own part. */
    Requirement NOTHING = execution -> {};

    /** For a statement that is planned. {@link Execution} holds every plan to the privileges that it records. */
    Requirement AS_PLANNED = execution -> {};

    /** For a statement about permissions, whose editor asks for what each of its steps takes. */
    Requirement AS_EDITED = execution -> {};

    /** Throws {@code 42501}. A name that means nothing passes, so that the statement itself can say so. */
    void check(Execution execution);

    default Requirement and(Requirement other) {
        return execution -> {
            check(execution);
            other.check(execution);
        };
    }

    /** A built-in role, or a higher one. */
    static Requirement role(UserRole least) {
        return execution -> execution.session().roles().rights().asLogin().require(least, "this statement");
    }

    static Requirement onDatabase(Privilege privilege) {
        return execution -> execution.guard().requireOfDatabase(privilege);
    }

    /** For a new object of this name. */
    static Requirement create(QualifiedName name, boolean temporary) {
        return execution -> execution
                .guard()
                .requireCreate(
                        temporary
                                ? SearchPath.TEMPORARY
                                : name.schemaOr(execution.names().defaultSchema()));
    }

    /** For a relation that may take the place of one that is there. */
    static Requirement createOrReplace(QualifiedName name, boolean temporary, boolean orReplace) {
        Requirement replace = execution -> alter(new QualifiedName(
                        temporary
                                ? SearchPath.TEMPORARY
                                : name.schemaOr(execution.names().defaultSchema()),
                        name.name()))
                .and(temporary ? NOTHING : alter(name))
                .check(execution);
        return create(name, temporary).and(orReplace ? replace : NOTHING);
    }

    /** For a change of an object's definition. */
    static Requirement alter(Statement.ObjectKind kind, ObjectName name) {
        return execution -> each(execution, kind, name, execution.guard()::requireAlter);
    }

    static Requirement drop(Statement.ObjectKind kind, List<ObjectName> names) {
        return execution -> names.forEach(name -> each(execution, kind, name, execution.guard()::requireDrop));
    }

    /** The built-in roles see every definition, and any other role those that it owns. */
    static Requirement readDefinition(Statement.ObjectKind kind, ObjectName name) {
        return execution ->
                (execution.guard().rights().builtIn() == UserRole.NONE ? alter(kind, name) : NOTHING).check(execution);
    }

    /** An index stands for its table. A schema, which has no id, is checked here. */
    private static void each(
            Execution execution, Statement.ObjectKind kind, ObjectName written, Consumer<Identified> check) {
        QualifiedName name = written.name();
        Optional.ofNullable(name.schema()).ifPresent(execution.guard()::requireUsage);
        ObjectFinder finder = new ObjectFinder(execution.names());
        Stream<? extends Identified> found = switch (kind) {
            case TABLE, VIEW, MATERIALIZED_VIEW, STAR, SEQUENCE -> execution.securables().relation(name).stream();
            case INDEX -> finder.findIndex(name).map(ObjectFinder.Index::table).stream();
            case FUNCTION -> finder.functions(written).stream();
            case TYPE, DOMAIN ->
                execution.names().path().findObjects(TypeDefinition.class, name).stream()
                        .limit(1);
            case SCHEMA -> {
                execution
                        .catalog()
                        .findSchema(name.name())
                        .ifPresent(schema -> execution
                                .guard()
                                .requireAlter(execution.catalog().securable(schema), schema));
                yield Stream.empty();
            }
        };
        found.forEach(check);
    }

    static Requirement alter(QualifiedName relation) {
        return execution -> execution.securables().relation(relation).ifPresent(execution.guard()::requireAlter);
    }

    /** A privilege on each of some tables, or on any of its columns. */
    static Requirement on(List<QualifiedName> tables, Privilege privilege) {
        return execution -> tables.forEach(name -> execution
                .securables()
                .relation(name)
                .ifPresent(table -> execution
                        .guard()
                        .require(
                                new Access.Need(table.securable(), table.name(), privilege, Set.of(), Authority.OWN))));
    }

    /** For a client's file, which goes into a table that is there or into a new one. */
    static Requirement load(QualifiedName table) {
        return execution -> (execution.names().exists(table)
                        ? on(List.of(table), Privilege.INSERT)
                        : create(table, false))
                .check(execution);
    }

    /** Any privilege on a relation, which is the right to see its definition. */
    static Requirement knowledge(QualifiedName relation) {
        return execution -> execution
                .securables()
                .find(Securable.Kind.TABLE, new ObjectName(relation))
                .ifPresent(found -> execution.guard().requireAny(found.object(), found.name(), Authority.OWN));
    }
}
