package dev.asterism.storage.commit;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The ways in which a transaction loses to one that committed first. */
final class Conflicts {
    private Conflicts() {}

    static AsterismException row(String table) {
        return conflict("changed or deleted the same row of table \"%s\"".formatted(table), null);
    }

    static AsterismException claim(String table) {
        return conflict("selected the same row of table \"%s\" FOR UPDATE or FOR SHARE".formatted(table), null);
    }

    static AsterismException lock(String table) {
        return conflict("locked table \"%s\"".formatted(table), null);
    }

    static AsterismException beforeLock(String table) {
        return conflict("wrote to table \"%s\", which this one locks".formatted(table), null);
    }

    static AsterismException rows(String table) {
        return conflict("wrote to table \"%s\", which this one alters or empties".formatted(table), null);
    }

    static AsterismException definition(String name) {
        return conflict("altered, emptied or dropped \"%s\"".formatted(name), null);
    }

    static AsterismException name(String name) {
        return conflict("took the name \"%s\"".formatted(name), null);
    }

    static AsterismException permissions() {
        return conflict("changed the same role, or the privileges on the same object", null);
    }

    /** Each transaction keeps a rule alone, and together they break it. */
    static AsterismException of(AsterismException broken) {
        return conflict("clashes with this one (%s)".formatted(broken.getMessage()), broken);
    }

    private static AsterismException conflict(String what, @Nullable AsterismException cause) {
        return new AsterismException(
                SqlState.WRITE_CONFLICT, "a concurrent transaction %s; retry the transaction".formatted(what), cause);
    }
}
