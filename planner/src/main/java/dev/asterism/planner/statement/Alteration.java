package dev.asterism.planner.statement;

import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One action of {@code ALTER TABLE}. */
public sealed interface Alteration {
    /** The first element is the column, and the rest are the constraints written on it. */
    record AddColumn(boolean ifNotExists, List<TableElement> elements) implements Alteration {}

    record DropColumn(String column, boolean ifExists, boolean cascade) implements Alteration {}

    record RenameColumn(String column, String newName) implements Alteration {}

    /** Null text drops the default. */
    record SetDefault(String column, @Nullable String defaultSql) implements Alteration {}

    record SetNullable(String column, boolean nullable) implements Alteration {}

    record SetType(String column, DataType type, @Nullable String usingSql) implements Alteration {}

    /** A CHECK that is {@code NOT VALID} is not put to the rows that are there. */
    record AddConstraint(TableElement constraint, boolean validates) implements Alteration {}

    record DropConstraint(String name, boolean ifExists, boolean cascade) implements Alteration {}

    record ValidateConstraint(String name) implements Alteration {}

    record RenameConstraint(String name, String newName) implements Alteration {}

    record AddIdentity(String column, TableElement.Identity identity) implements Alteration {}

    /** With a null {@code always}, that stays as it is. */
    record SetIdentity(String column, @Nullable Boolean always, SequenceOptions options) implements Alteration {}

    record DropIdentity(String column, boolean ifExists) implements Alteration {}

    /** Makes a generated column an ordinary one. */
    record DropExpression(String column, boolean ifExists) implements Alteration {}

    record SetOwner(RoleName owner) implements Alteration {}

    record SwitchRowSecurity(Protection.Option option, boolean on) implements Alteration {}

    record SetSchema(String schema) implements Alteration {}

    /** Also for any other object. */
    record RenameTable(String newName) implements Alteration {}
}
