package dev.asterism.engine.command;

import dev.asterism.engine.permission.Editing;
import dev.asterism.engine.permission.GrantEditor;
import dev.asterism.engine.permission.OwnerEditor;
import dev.asterism.engine.permission.PolicyEditor;
import dev.asterism.engine.permission.RoleEditor;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.storage.privilege.Privilege;
import java.util.function.Consumer;

/** The part of {@link Commands} for the statements about roles, owners, grants and policies. */
final class AccessCommands implements AccessStatement.Visitor<Dispatch> {
    static final AccessCommands VISITOR = new AccessCommands();

    private AccessCommands() {}

    @Override
    public Dispatch visit(AccessStatement.DefineRole statement) {
        return editing(
                statement.create() ? StatementKind.CREATE_ROLE : StatementKind.ALTER_ROLE,
                editing -> new RoleEditor(editing).define(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.RenameRole statement) {
        return editing(StatementKind.ALTER_ROLE, editing -> new RoleEditor(editing).rename(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.SetForRole statement) {
        return editing(StatementKind.ALTER_ROLE, editing -> new RoleEditor(editing).set(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.DropRoles statement) {
        return editing(StatementKind.DROP_ROLE, editing -> new RoleEditor(editing).drop(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.GrantRoles statement) {
        return editing(
                statement.revoke() ? StatementKind.REVOKE_ROLE : StatementKind.GRANT_ROLE,
                editing -> new RoleEditor(editing).grant(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.GrantOn statement) {
        return editing(
                statement.grants().revoke() ? StatementKind.REVOKE : StatementKind.GRANT,
                editing -> new GrantEditor(editing).apply(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.DefaultPrivileges statement) {
        return editing(StatementKind.ALTER_DEFAULT_PRIVILEGES, editing -> new GrantEditor(editing).apply(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.ChangeOwner statement) {
        return editing(StatementKind.ALTER_OWNER, editing -> new OwnerEditor(editing).change(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.ReassignOwned statement) {
        return editing(StatementKind.REASSIGN_OWNED, editing -> new OwnerEditor(editing).reassign(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.CreatePolicy statement) {
        return editing(StatementKind.CREATE_POLICY, editing -> new PolicyEditor(editing).create(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.AlterPolicy statement) {
        return editing(StatementKind.ALTER_POLICY, editing -> new PolicyEditor(editing).alter(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.DropPolicy statement) {
        return editing(StatementKind.DROP_POLICY, editing -> new PolicyEditor(editing).drop(statement));
    }

    @Override
    public Dispatch visit(AccessStatement.DropOwned statement) {
        return editing(StatementKind.DROP_OWNED, editing -> new OwnerEditor(editing).dropOwned(statement))
                .cascading(statement.cascade());
    }

    @Override
    public Dispatch visit(AccessStatement.CreateSchemaFor statement) {
        Command.Write create = execution -> {
            Editing.run(
                    execution,
                    editing -> new OwnerEditor(editing)
                            .createSchema(statement, plain -> new CreateSchemaCommand(plain).run(execution)));
            return 0;
        };
        return new Dispatch(StatementKind.CREATE_SCHEMA, Requirement.onDatabase(Privilege.CREATE), create);
    }

    @Override
    public Dispatch visit(AccessStatement.CreateInvokerView statement) {
        Dispatch plain = Commands.of(statement.view());
        return new Dispatch(
                plain.kind(), plain.requirement(), new CreateViewCommand(statement.view(), true), plain.intent());
    }

    @Override
    public Dispatch visit(AccessStatement.SetRole statement) {
        Command.Control set =
                (session, cancel) -> session.roles().set(statement.role(), statement.session(), statement.local());
        return new Dispatch(StatementKind.SET, Requirement.NOTHING, set);
    }

    private static Dispatch editing(StatementKind kind, Consumer<Editing> work) {
        Command.Write edit = execution -> {
            Editing.run(execution, work);
            return 0;
        };
        return new Dispatch(kind, Requirement.AS_EDITED, edit);
    }
}
