package dev.asterism.planner.schema;

import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What the role that runs a statement may do. Where a view's id is given, the question is about that view's owner. */
public interface Authority {
    /** In the place of a view's id, for the role itself. */
    long OWN = 0;

    /** For planning on behalf of no user. */
    Authority UNRESTRICTED = new Unrestricted();

    /** Throws {@code 42501} unless the privilege is held. */
    void require(Access.Need need);

    /** Throws {@code 42501} if no privilege at all is held on a relation, before an error can tell of its columns. */
    void requireAny(Securable relation, String name, long view);

    /** Those of a table's policies that hold for the role; empty if row security does not limit it. */
    Optional<List<Policy>> policies(long table, long view);

    /** Whether the role itself may read every row and column of a relation. */
    boolean seesWhole(Securable relation);

    /** Whether the role itself owns a relation, or is an admin. */
    boolean owns(Securable relation);

    /** For a definition that is stored and not run. It needs only the right to look into schemas. */
    default Authority forDefinition() {
        return requiring(need -> {
            if (need.privilege() == Privilege.USAGE) {
                require(need);
            }
        });
    }

    /** For a text that is not run over any table's rows, so that only the privileges that it needs matter. */
    static Authority requiring(Consumer<Access.Need> check) {
        return new Unrestricted() {
            @Override
            public void require(Access.Need need) {
                check.accept(need);
            }
        };
    }

    /** Allows everything. */
    class Unrestricted implements Authority {
        private Unrestricted() {}

        @Override
        public void require(Access.Need need) {}

        @Override
        public void requireAny(Securable relation, String name, long view) {}

        @Override
        public Optional<List<Policy>> policies(long table, long view) {
            return Optional.empty();
        }

        @Override
        public boolean seesWhole(Securable relation) {
            return true;
        }

        @Override
        public boolean owns(Securable relation) {
            return true;
        }
    }
}
