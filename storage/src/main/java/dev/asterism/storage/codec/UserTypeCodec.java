package dev.asterism.storage.codec;

import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.TypeDefinition;
import dev.asterism.storage.format.Stored;
import java.util.Optional;

/** Enums and domains as the format stores them. */
final class UserTypeCodec {
    private UserTypeCodec() {}

    static Stored.UserType encode(TypeDefinition definition) {
        Stored.UserType.Builder stored = Stored.UserType.newBuilder().setType(TypeCodec.encode(definition.type()));
        TypeDefinition.Domain domain = definition.domain();
        if (domain != null) {
            Stored.UserType.Domain.Builder rules = stored.getDomainBuilder().setNullable(domain.nullable());
            Optional.ofNullable(domain.defaultSql()).ifPresent(rules::setDefaultSql);
            domain.checks()
                    .forEach(check -> rules.addChecksBuilder()
                            .setName(check.name())
                            .setSql(check.sql())
                            .addAllUses(check.uses()));
        }
        return stored.build();
    }

    static TypeDefinition decode(Stored.UserType stored) {
        Stored.UserType.Domain rules = stored.getDomain();
        TypeDefinition.Domain domain = new TypeDefinition.Domain(
                rules.getNullable(),
                rules.hasDefaultSql() ? rules.getDefaultSql() : null,
                rules.getChecksList().stream()
                        .map(check -> new CheckDefinition(check.getName(), check.getSql(), check.getUsesList()))
                        .toList());
        return new TypeDefinition(TypeCodec.decode(stored.getType()), stored.hasDomain() ? domain : null);
    }
}
