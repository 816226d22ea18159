package dev.asterism.planner.statement;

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

    record AddConstraint(TableElement constraint) implements Alteration {}

    record DropConstraint(String name, boolean ifExists, boolean cascade) implements Alteration {}

    record RenameTable(String newName) implements Alteration {}
}
