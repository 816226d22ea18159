package dev.asterism.planner.statement;

import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement about roles, owners, grants or row policies. */
public sealed interface AccessStatement {
    <T> T accept(Visitor<T> visitor);

    /** Has a method for each kind, so that none can be forgotten. */
    interface Visitor<T> {
        T visit(DefineRole statement);

        T visit(RenameRole statement);

        T visit(SetForRole statement);

        T visit(DropRoles statement);

        T visit(GrantRoles statement);

        T visit(GrantOn statement);

        T visit(DefaultPrivileges statement);

        T visit(ChangeOwner statement);

        T visit(ReassignOwned statement);

        T visit(DropOwned statement);

        T visit(CreateSchemaFor statement);

        T visit(CreateInvokerView statement);

        T visit(CreatePolicy statement);

        T visit(AlterPolicy statement);

        T visit(DropPolicy statement);

        T visit(SetRole statement);
    }

    /** What a role may be said to have, or with {@code NO} before it not to have. */
    enum RoleFlag {
        SUPERUSER,
        LOGIN,
        INHERIT,
        CREATEROLE,
        BYPASSRLS,
        CREATEDB,
        REPLICATION
    }

    /** A privilege, or with null {@code ALL}, on some columns or on the whole object. */
    record Privileges(@Nullable Privilege privilege, List<String> columns) {}

    /** With {@code revoke}, {@code grantOption} means that only the option is taken away. */
    record Grants(
            boolean revoke,
            List<Privileges> privileges,
            List<RoleName> grantees,
            boolean grantOption,
            @Nullable RoleName grantor,
            boolean cascade) {}

    /** What is empty or null was not written. */
    record PolicyClauses(
            List<RoleName> roles,
            @Nullable String using,
            @Nullable String check) {}

    /**
     * {@code CREATE ROLE} or {@code ALTER ROLE}. What is null was not written.
     *
     * @param password empty to remove it
     */
    record DefineRole(
            RoleName role,
            boolean create,
            Map<RoleFlag, Boolean> flags,
            @Nullable Integer connectionLimit,
            @Nullable String validUntil,
            @Nullable String password,
            List<GrantRoles> memberships)
            implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record RenameRole(RoleName role, RoleName newName) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** A setting that a role's sessions begin with. */
    record SetForRole(RoleName role, Statement.SetOption setting) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record DropRoles(List<RoleName> roles, boolean ifExists) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** With {@code revoke}, {@code adminOption} means that only the option is taken away. */
    record GrantRoles(boolean revoke, List<RoleName> roles, List<RoleName> members, boolean adminOption)
            implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** With {@code inSchemas}, the names are those of schemas, and stand for all that they hold of the kind. */
    record GrantOn(Grants grants, Securable.Kind kind, boolean inSchemas, List<ObjectName> names)
            implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** With no owners it is about the current role, and with no schemas about all. */
    record DefaultPrivileges(List<RoleName> owners, List<String> schemas, Securable.Kind kind, Grants grants)
            implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record ChangeOwner(Securable.Kind kind, ObjectName name, boolean ifExists, RoleName owner)
            implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record ReassignOwned(List<RoleName> roles, RoleName heir) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record DropOwned(List<RoleName> roles, boolean cascade) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** With no name, the schema takes its owner's. */
    record CreateSchemaFor(@Nullable String name, boolean ifNotExists, RoleName owner) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /** A view {@code WITH (security_invoker)}. */
    record CreateInvokerView(Statement.CreateView view) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record CreatePolicy(
            String name, QualifiedName table, boolean permissive, Policy.Command command, PolicyClauses clauses)
            implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record AlterPolicy(
            String name, QualifiedName table, @Nullable String newName, PolicyClauses clauses)
            implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    record DropPolicy(String name, QualifiedName table, boolean ifExists) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * {@code SET ROLE}, or with {@code session} {@code SET SESSION AUTHORIZATION}.
     *
     * @param role null to go back
     * @param local whether it lasts only until the transaction ends
     */
    record SetRole(@Nullable String role, boolean session, boolean local) implements AccessStatement {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.visit(this);
        }
    }
}
