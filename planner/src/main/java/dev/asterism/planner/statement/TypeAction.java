package dev.asterism.planner.statement;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement does to an enum or a domain. */
public sealed interface TypeAction {
    record CreateEnum(List<String> labels) implements TypeAction {}

    record CreateDomain(
            DataType base, boolean nullable, @Nullable String defaultSql, List<TableElement.Check> checks)
            implements TypeAction {}

    /** With no neighbour, the label goes last. */
    record AddLabel(
            String label, boolean ifNotExists, @Nullable String neighbour, boolean after) implements TypeAction {}

    record RenameLabel(String from, String to) implements TypeAction {}
}
