package dev.asterism.storage.privilege;

import static dev.asterism.storage.privilege.Privilege.CONNECT;
import static dev.asterism.storage.privilege.Privilege.CREATE;
import static dev.asterism.storage.privilege.Privilege.DELETE;
import static dev.asterism.storage.privilege.Privilege.EXECUTE;
import static dev.asterism.storage.privilege.Privilege.INSERT;
import static dev.asterism.storage.privilege.Privilege.REFERENCES;
import static dev.asterism.storage.privilege.Privilege.SELECT;
import static dev.asterism.storage.privilege.Privilege.TEMPORARY;
import static dev.asterism.storage.privilege.Privilege.TRIGGER;
import static dev.asterism.storage.privilege.Privilege.TRUNCATE;
import static dev.asterism.storage.privilege.Privilege.UPDATE;
import static dev.asterism.storage.privilege.Privilege.USAGE;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that has an owner, and on which privileges are granted.
 *
 * @param id the catalog's, or 0 for what is known by its name
 * @param name in the form in which names that match are equal; empty for what has an id
 */
public record Securable(Kind kind, long id, String name) {
    public static final Securable DATABASE = new Securable(Kind.DATABASE, 0, "");

    /** The names are stored, so none may change. */
    public enum Kind {
        DATABASE,
        SCHEMA,
        /** A table, a view or a star. */
        TABLE,
        SEQUENCE,
        FUNCTION,
        TYPE,
        /** Its name is that of the attached database's schema. */
        ATTACHED_DATABASE,
        ATTACHED_TABLE;

        /** What can be granted on it. */
        public List<Privilege> privileges() {
            return switch (this) {
                case DATABASE -> List.of(CONNECT, CREATE, TEMPORARY);
                case SCHEMA -> List.of(USAGE, CREATE);
                case TABLE, ATTACHED_TABLE -> List.of(SELECT, INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER);
                case SEQUENCE -> List.of(USAGE, SELECT, UPDATE);
                case FUNCTION -> List.of(EXECUTE);
                case TYPE -> List.of(USAGE);
                case ATTACHED_DATABASE -> List.of(USAGE, SELECT);
            };
        }

        /** What every role has of a new one. */
        public List<Privilege> publicPrivileges() {
            return switch (this) {
                case DATABASE -> List.of(CONNECT);
                case FUNCTION, TYPE -> privileges();
                case SCHEMA, TABLE, SEQUENCE, ATTACHED_DATABASE, ATTACHED_TABLE -> List.of();
            };
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    public static Securable table(long id) {
        return new Securable(Kind.TABLE, id, "");
    }

    /** The database's name is folded, and the table's is as the other side spells it. No name holds the separator. */
    public static Securable attachedTable(String database, @Nullable String schema, String table) {
        return new Securable(
                Kind.ATTACHED_TABLE, 0, database + '\0' + Objects.requireNonNullElse(schema, "") + '\0' + table);
    }

    /** The attached database that holds an attached table. */
    public Securable attachedDatabase() {
        return new Securable(Kind.ATTACHED_DATABASE, 0, name.substring(0, name.indexOf('\0')));
    }
}
