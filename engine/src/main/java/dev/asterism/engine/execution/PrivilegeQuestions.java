package dev.asterism.engine.execution;

import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.Roles;
import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.expression.SessionAccess;
import dev.asterism.executor.expression.SessionLocks;
import dev.asterism.executor.expression.SystemCatalog;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.text.ValueParser;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers {@code has_table_privilege} and its kin, by the same rights that statements are held to. */
record PrivilegeQuestions(
        SessionState session,
        SessionRoles.Acting acting,
        Supplier<Securables> securables,
        SessionLocks locks,
        Supplier<SystemReads> system)
        implements SessionAccess {
    private static final Pattern WITH_OPTION = Pattern.compile(" WITH (GRANT|ADMIN) OPTION$");

    @Override
    public SystemCatalog catalog() {
        return system.get().catalog();
    }

    @Override
    public Optional<String> sessionUser() {
        return Optional.of(acting.session().user());
    }

    @Override
    public boolean hasPrivilege(Question question) {
        Rights rights = rightsOf(question.role());
        List<Asked> asked = asked(question.privileges());
        boolean bySpelling = question.kind() == Securable.Kind.SCHEMA || question.kind() == Securable.Kind.DATABASE;
        ObjectName name = bySpelling
                ? new ObjectName(new QualifiedName(null, question.object()), null)
                : session.services().planner().parseName(question.object());
        // Everybody may read the system's views, and nobody may do more with them.
        boolean system = question.kind() == Securable.Kind.SCHEMA
                ? SystemSchemas.isOne(question.object())
                : question.kind() == Securable.Kind.TABLE
                        && securables.get().names().path().findOwn(name.name()).orElse(null) instanceof SystemTable;
        if (system) {
            return asked.stream()
                    .anyMatch(each -> !each.withOption() && each.word().equals(bySpelling ? "USAGE" : "SELECT"));
        }
        Securables.Found found = securables.get().get(question.kind(), name);
        String column = question.column();
        // An attached table is granted whole.
        int columnId = column == null || found.object().kind() == Securable.Kind.ATTACHED_TABLE
                ? Grant.WHOLE
                : Names.column(found.name(), found.columns(), column).id();
        boolean held = false;
        for (Asked each : asked) {
            // A sequence may be asked about as a table, and has only some of a table's privileges.
            if (isOf(question.kind(), each) && !isOf(found.object().kind(), each)) {
                continue;
            }
            Privilege privilege = found.object().kind().privileges().stream()
                    .filter(known -> known.name().equals(each.word())
                            || (known == Privilege.TEMPORARY && each.word().equals("TEMP")))
                    .filter(known -> known.appliesToColumns() || (column == null && !question.anyColumn()))
                    .findFirst()
                    .orElseThrow(each::unknown);
            if (each.withOption()) {
                held |= rights.owns(found.object())
                        || rights.isGranted(
                                found.object(),
                                grant -> grant.grantable()
                                        && grant.privilege() == privilege
                                        && (question.anyColumn()
                                                || grant.column() == Grant.WHOLE
                                                || grant.column() == columnId));
            } else {
                held |= question.anyColumn()
                        ? rights.hasOnAnyColumn(found.object(), privilege)
                        : rights.has(found.object(), privilege, columnId);
            }
        }
        return held;
    }

    @Override
    public boolean hasRole(@Nullable String member, String role, String how) {
        Rights rights = rightsOf(member);
        // Where there are no logins, the user is no role, and acts as a built-in one.
        String name = (role.equals(acting.session().user())
                        ? acting.session().role()
                        : rights.roles().definition(role))
                .name();
        boolean held = false;
        for (Asked each : asked(how)) {
            boolean belongs = switch (each.word()) {
                case "MEMBER" -> rights.mayBecome(name);
                case "USAGE" -> rights.inherits(name);
                default -> throw each.unknown();
            };
            held |= each.withOption() ? rights.hasAdminOption(name) : belongs;
        }
        return held;
    }

    @Override
    public boolean isRowSecurityActive(String table) {
        Securables.Found found = securables
                .get()
                .get(Securable.Kind.TABLE, session.services().planner().parseName(table));
        return acting.current().policies(found.object()).isPresent();
    }

    @Override
    public String set(String name, @Nullable String value, boolean local) {
        Setting<?> setting = Setting.named(name);
        session.set(setting, value, local);
        return value == null
                ? session.settings().text(setting)
                : session.settings().with(setting, value).text(setting);
    }

    private static boolean isOf(Securable.Kind kind, Asked asked) {
        return kind.privileges().stream().anyMatch(privilege -> privilege.name().equals(asked.word()));
    }

    private Rights rightsOf(@Nullable String role) {
        Roles roles = acting.current().roles();
        if (role == null || role.equals(acting.current().user())) {
            return acting.current();
        } else if (role.equals(acting.session().user())) {
            return acting.session();
        }
        return roles.rightsOf(
                role.equals("public") ? Grant.PUBLIC : roles.definition(role).name());
    }

    private record Asked(String word, boolean withOption) {
        AsterismException unknown() {
            return new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE, "unrecognized privilege type " + ValueParser.quote(word));
        }
    }

    private static List<Asked> asked(String list) {
        return Stream.of(list.split(",", -1))
                .map(item -> item.strip().toUpperCase(Locale.ROOT))
                .map(item -> {
                    String word = WITH_OPTION.matcher(item).replaceFirst("");
                    return new Asked(word, !word.equals(item));
                })
                .toList();
    }
}
