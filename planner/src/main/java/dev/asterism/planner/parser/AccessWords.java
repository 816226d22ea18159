package dev.asterism.planner.parser;

import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.planner.statement.Alteration;
import dev.asterism.planner.statement.RoleName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.Securable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The helpers of the grammar's statements about roles, grants and policies. */
final class AccessWords implements GrammarConstants {
    private static final Map<String, Securable.Kind> KINDS = Map.of(
            "TABLE", Securable.Kind.TABLE,
            "VIEW", Securable.Kind.TABLE,
            "SEQUENCE", Securable.Kind.SEQUENCE,
            "FUNCTION", Securable.Kind.FUNCTION,
            "ROUTINE", Securable.Kind.FUNCTION,
            "TYPE", Securable.Kind.TYPE,
            "DOMAIN", Securable.Kind.TYPE,
            "SCHEMA", Securable.Kind.SCHEMA,
            "DATABASE", Securable.Kind.DATABASE);

    private AccessWords() {}

    /** Whether the statement that begins with a token is one of these. */
    static boolean startsStatement(Token first, Lexer lexer) {
        return switch (first.kind) {
            case GRANT, REVOKE, REASSIGN -> true;
            case SET, RESET -> setsRole(lexer.after(first), lexer);
            case CREATE, ALTER, DROP ->
                switch (lexer.after(first).kind) {
                    case ROLE, USER, GROUP, POLICY, OWNED, DEFAULT_ -> true;
                    default -> endsInOwnClause(first, lexer);
                };
            default -> false;
        };
    }

    private static boolean setsRole(Token second, Lexer lexer) {
        Token name = second.kind == SESSION || second.kind == LOCAL ? lexer.after(second) : second;
        return (name.kind == ROLE && lexer.after(name).kind != DOT)
                || name.kind == AUTHORIZATION
                || (name.kind == SESSION && lexer.after(name).kind == AUTHORIZATION);
    }

    /** These begin as other definitions do, and differ only in their last words. */
    private static boolean endsInOwnClause(Token first, Lexer lexer) {
        if (first.kind == DROP || (first.kind == CREATE && lexer.after(first).kind != SCHEMA)) {
            return false;
        }
        // The kinds of the last four tokens, from the end.
        int[] last = new int[4];
        for (Token token = first; !GrammarBase.endsStatement(token); token = lexer.after(token)) {
            System.arraycopy(last, 0, last, 1, last.length - 1);
            last[0] = token.kind;
        }
        return first.kind == CREATE
                ? last[1] == AUTHORIZATION
                : last[2] == OWNER
                        && last[1] == TO
                        && !Set.of(RENAME, COLUMN, CONSTRAINT, COMMA).contains(last[3]);
    }

    /** The role that the last token read names. */
    static RoleName role(String name, Token token) {
        if (!Keywords.isWord(token)) {
            return RoleName.of(name);
        }
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "current_user", "current_role" -> new RoleName(RoleName.Kind.CURRENT_USER, lower);
            case "session_user" -> new RoleName(RoleName.Kind.SESSION_USER, lower);
            default -> RoleName.of(lower);
        };
    }

    /** Whether a word says what kind of object follows, and is not itself a table's name. */
    static boolean isKind(Token word, Token next) {
        return KINDS.containsKey(word.image.toUpperCase(Locale.ROOT))
                && !Set.of(TO, FROM, COMMA, DOT).contains(next.kind);
    }

    static Securable.Kind kind(String word) throws ParseException {
        Securable.Kind kind = KINDS.get(word.toUpperCase(Locale.ROOT));
        if (kind == null) {
            throw new ParseException();
        }
        return kind;
    }

    /** {@code TABLES}, {@code SEQUENCES} and so on. */
    static Securable.Kind kindOfMany(String word) throws ParseException {
        GrammarBase.expect(word.matches("(?i).*s"));
        return kind(word.substring(0, word.length() - 1));
    }

    static AccessStatement.Privileges privileges(RoleName word, List<String> columns, SqlParserPos position) {
        String name = word.name().equals("temp") ? "temporary" : word.name();
        if (name.equals("maintain") || name.equals("set")) {
            throw Problems.unsupported("the privilege " + name.toUpperCase(Locale.ROOT), position);
        }
        if (name.equals("all")) {
            return new AccessStatement.Privileges(null, columns);
        }
        return Stream.of(Privilege.values())
                .filter(privilege -> privilege.name().equalsIgnoreCase(name))
                .map(privilege -> new AccessStatement.Privileges(privilege, columns))
                .findFirst()
                .orElseThrow(() -> Problems.syntax("there is no privilege \"" + name + "\"", position));
    }

    static void putFlag(Map<AccessStatement.RoleFlag, Boolean> flags, String word) throws ParseException {
        for (AccessStatement.RoleFlag flag : AccessStatement.RoleFlag.values()) {
            boolean on = word.equalsIgnoreCase(flag.name());
            if (on || word.equalsIgnoreCase("NO" + flag.name())) {
                GrammarBase.expect(flags.put(flag, on) == null);
                return;
            }
        }
        throw new ParseException();
    }

    static Alteration rowSecurity(String words) throws ParseException {
        return switch (words.toUpperCase(Locale.ROOT)) {
            case "ENABLE" -> new Alteration.SwitchRowSecurity(Protection.Option.ROW_SECURITY, true);
            case "DISABLE" -> new Alteration.SwitchRowSecurity(Protection.Option.ROW_SECURITY, false);
            case "FORCE" -> new Alteration.SwitchRowSecurity(Protection.Option.FORCE_ROW_SECURITY, true);
            case "NO FORCE" -> new Alteration.SwitchRowSecurity(Protection.Option.FORCE_ROW_SECURITY, false);
            default -> throw new ParseException();
        };
    }

    /** Every view that hides rows is a barrier, so the option {@code security_barrier} changes nothing. */
    static Statement view(Statement.CreateView view, Map<String, String> options, SqlParserPos position) {
        options.forEach((name, value) -> {
            if (!name.equals("security_barrier") && !name.equals("security_invoker")) {
                throw Problems.unsupported("the view option " + name, position);
            }
            if (!value.matches("(?i)true|on|yes|1|false|off|no|0")) {
                throw Problems.at(SqlState.INVALID_PARAMETER_VALUE, name + " must be true or false", position);
            }
        });
        return options.getOrDefault("security_invoker", "").matches("(?i)true|on|yes|1")
                ? new Statement.AccessControl(new AccessStatement.CreateInvokerView(view))
                : view;
    }

    static boolean is(Token token, String word) {
        return token.image.equalsIgnoreCase(word);
    }

    /** Quotes no token, which may be part of a password. */
    static AsterismException malformedRole(Token unexpected) {
        return Problems.syntax(
                "syntax error in the options of a role; write them as in LOGIN PASSWORD 'text' IN ROLE name",
                Lexer.position(unexpected));
    }
}
