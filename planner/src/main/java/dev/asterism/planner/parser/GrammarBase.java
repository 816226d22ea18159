package dev.asterism.planner.parser;

import com.google.common.primitives.Ints;
import dev.asterism.planner.limit.Depth;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.statement.ParameterUses;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.PlainParameters;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The state of one parse, and the helpers of the grammar that need it. The generated parser extends this class. */
abstract class GrammarBase implements GrammarConstants {
    final Depth depth = new Depth();
    private final List<SqlDynamicParam> parameterUses = new ArrayList<>();
    private int parameters;
    private boolean numbersParameters;
    private int setOperators;
    private @Nullable SelectInto into;

    /** The last token read is number 0, and the next is number 1. */
    abstract Token getToken(int index);

    abstract Lexer lexer();

    ClauseWords clauseWords() {
        return new ClauseWords(lexer());
    }

    /** The position of the last token read. */
    SqlParserPos position() {
        return Lexer.extent(getToken(0), getToken(0));
    }

    SqlParserPos nextPosition() {
        return Lexer.position(getToken(1));
    }

    /** The position that reaches from an earlier one to the last token read. */
    SqlParserPos since(SqlParserPos start) {
        return start.plus(position());
    }

    /** The last token read, in upper case. */
    String lastWord() {
        return getToken(0).image.toUpperCase(Locale.ROOT);
    }

    /** The statement's text, from a token to the last one read. */
    String textFrom(Token first) {
        return lexer().source().edited(Lexer.extent(first, getToken(0)), List.of());
    }

    /** A syntax error at the next token, unless the condition holds. */
    static void expect(boolean condition) throws ParseException {
        if (!condition) {
            throw new ParseException();
        }
    }

    /** Refuses valid SQL at the last token read. */
    void refuse(String feature) {
        throw unsupported(feature, getToken(0));
    }

    static AsterismException unsupported(String feature, Token token) {
        return Problems.unsupported(feature, Lexer.position(token));
    }

    void refuseMissingStatement() {
        String missing = MissingFeatures.statement(getToken(1));
        if (missing != null) {
            throw unsupported(missing, getToken(1));
        }
    }

    /** The refusal of a kind of object that PostgreSQL has. Any other next word is a syntax error. */
    AsterismException otherObject(String verb) throws ParseException {
        String kind = MissingFeatures.objectKind(getToken(1).image);
        expect(kind != null);
        return unsupported(verb + " " + kind, getToken(1));
    }

    /** The name of the column that a value is. Any other value is refused as the given feature. */
    String columnName(SqlNode value, String feature) {
        if (value instanceof SqlIdentifier name && name.isSimple()) {
            return name.getSimple();
        }
        throw unsupported(feature, getToken(0));
    }

    static void putOption(Map<String, String> options, String word, String value, SqlParserPos position) {
        String name = word.toLowerCase(Locale.ROOT);
        if (options.put(name, value) != null) {
            throw Problems.syntax("option " + name + " is given twice", position);
        }
    }

    static void requireQuery(SqlNode node, SqlParserPos position) {
        if (!node.isA(SqlKind.QUERY)) {
            throw Problems.syntax("syntax error: only a query takes ORDER BY, UNION, INTERSECT or EXCEPT", position);
        }
    }

    /** A chain of set operators makes a deep tree, though it does not count as nesting. */
    SqlNode setOperation(SqlOperator operator, SqlParserPos position, SqlNode left, SqlNode right) {
        if (++setOperators > Depth.SHALLOW) {
            Watch.needDeepStack();
            Limit.QUERIES.check(setOperators + 2L);
        }
        return operator.createCall(position, left, right);
    }

    SqlNode nextParameter() {
        requireOneStyle(false);
        return use(parameters++);
    }

    /** The parameter just read, such as {@code $2}. A statement takes as many values as its highest number. */
    SqlNode numberedParameter() {
        requireOneStyle(true);
        Integer number = Ints.tryParse(getToken(0).image.substring(1));
        if (number == null || number == 0) {
            throw Problems.at(SqlState.UNDEFINED_PARAMETER, "there is no parameter of this number", position());
        }
        Limit.PARAMETERS.check(number);
        parameters = Math.max(parameters, number);
        return use(number - 1);
    }

    private SqlNode use(int parameter) {
        SqlDynamicParam use = new SqlDynamicParam(parameter, position());
        parameterUses.add(use);
        return use;
    }

    private void requireOneStyle(boolean numbered) {
        if (parameters > 0 && numbered != numbersParameters) {
            throw Problems.syntax("syntax error: a statement cannot have both ? and numbered parameters", position());
        }
        numbersParameters = numbered;
    }

    /** A query whose text reaches from a token to the last one read. */
    Statement.Query query(SqlNode root, Token first, boolean liftLiterals) {
        return new Statement.Query(tree(root, null, first, liftLiterals));
    }

    void noteInto(SelectInto written) {
        if (into != null) {
            throw written.misplaced();
        }
        into = written;
    }

    /** A query that is the whole statement. */
    Statement queryOrSelectInto(SqlNode root, Token first, boolean liftLiterals) {
        SelectInto written = into;
        if (written == null || !written.belongsTo(root)) {
            return query(root, first, liftLiterals);
        }
        into = null;
        return written.statement(query(root, first, false));
    }

    QueryTree tree(SqlNode root, @Nullable WriteClauses clauses, Token first, boolean liftLiterals) {
        if (into != null) {
            throw into.misplaced();
        }
        Limit.PARAMETERS.check(parameters);
        SqlParserPos extent = Lexer.extent(first, getToken(0));
        ParameterUses uses = PlainParameters.of(parameters, parameterUses, root, liftLiterals ? clauses : null);
        return new QueryTree(root, clauses, lexer().source(), extent, uses, liftLiterals, lexer().hints());
    }

    /** Whether the next token is one of some words, which need not be keywords. */
    boolean atWord(String... words) {
        return DefinitionWords.is(getToken(1), words);
    }

    static boolean endsStatement(Token token) {
        return token.kind == EOF || token.kind == SEMICOLON;
    }

    static boolean isSetOperator(Token token) {
        return token.kind == UNION || token.kind == INTERSECT || token.kind == EXCEPT;
    }

    /** Whether the next token is a word that is no keyword. */
    boolean isNext(String word) {
        return getToken(1).image.equalsIgnoreCase(word);
    }

    static boolean startsLimit(Token token) {
        return token.kind == LIMIT || token.kind == OFFSET || token.kind == FETCH;
    }

    boolean startsJoin(Token token) {
        return switch (token.kind) {
            case CROSS, NATURAL, INNER, LEFT, RIGHT, FULL, JOIN -> true;
            default -> clauseWords().startsAsofJoin(token);
        };
    }

    boolean startsQuery(Token token) {
        return switch (token.kind) {
            case SELECT, VALUES, WITH, TABLE, LPAREN -> true;
            default -> clauseWords().startsPivotQuery(token);
        };
    }

    static boolean startsWindowClause(Token token) {
        return switch (token.kind) {
            case PARTITION, ORDER, ROWS, RANGE, GROUPS, RPAREN -> true;
            default -> false;
        };
    }

    /** Whether a token is a parenthesis around a query, rather than around a join that may begin with one. */
    boolean opensQuery(Token open) {
        if (open.kind != LPAREN) {
            return false;
        }
        Token first = lexer().after(open);
        if (first.kind != LPAREN) {
            return startsQuery(first);
        }
        depth.descend();
        boolean query = switch (lexer().afterParentheses(first).kind) {
            case UNION, INTERSECT, EXCEPT, ORDER, LIMIT, OFFSET, FETCH, FOR -> true;
            case RPAREN -> opensQuery(first);
            default -> false;
        };
        depth.ascend(1);
        return query;
    }

    /** Whether a new table's name is followed by no definitions of columns: at most by their names. */
    boolean atTableFromQuery() {
        if (getToken(1).kind != LPAREN) {
            return atWord("AS", "ORDER", "ON", "WITH", "USING");
        }
        int next = lexer().afterParentheses(getToken(1)).kind;
        return next == AS
                || ((next == ORDER || next == ON || next == WITH)
                        && (getToken(3).kind == COMMA || getToken(3).kind == RPAREN));
    }
}
