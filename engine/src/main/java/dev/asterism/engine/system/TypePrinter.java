package dev.asterism.engine.system;

import dev.asterism.planner.parser.Spelling;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes enums and domains as SQL. */
final class TypePrinter {
    private TypePrinter() {}

    static String statement(NamedObject object, Catalog catalog) {
        TypeDefinition definition = object.as(TypeDefinition.class);
        TypeDefinition.Domain domain = definition.domain();
        if (domain == null) {
            return ((EnumType) definition.type())
                    .labels().stream()
                            .map(label -> Spelling.literal(label.text()))
                            .collect(
                                    Collectors.joining(", ", "CREATE TYPE " + Spelling.of(object) + " AS ENUM (", ")"));
        }
        StringBuilder text = new StringBuilder(
                "CREATE DOMAIN %s AS %s".formatted(Spelling.of(object), name(definition.type(), catalog)));
        Optional.ofNullable(domain.defaultSql())
                .map(DefinitionPrinter::defaultClause)
                .ifPresent(text::append);
        text.append(domain.nullable() ? "" : " NOT NULL");
        domain.checks()
                .forEach(check ->
                        text.append(" CONSTRAINT %s CHECK (%s)".formatted(Spelling.of(check.name()), check.sql())));
        return text.toString();
    }

    /** A column's domain, or else its type. */
    static String name(ColumnDefinition column, Catalog catalog) {
        return domainOf(column, catalog).map(Spelling::of).orElseGet(() -> name(column.type(), catalog));
    }

    static Optional<NamedObject> domainOf(ColumnDefinition column, Catalog catalog) {
        return Optional.ofNullable(column.domainId()).flatMap(catalog::findObject);
    }

    private static String name(DataType type, Catalog catalog) {
        return ArrayType.elementOf(type) instanceof EnumType labelled
                ? Spelling.of(catalog.findObject(labelled.id()).orElseThrow()) + (type instanceof ArrayType ? "[]" : "")
                : type.toString();
    }
}
