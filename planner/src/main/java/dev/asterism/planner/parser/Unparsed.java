package dev.asterism.planner.parser;

import dev.asterism.planner.statement.KeyColumns;
import dev.asterism.planner.statement.ParameterUses;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.planner.syntax.QueryTree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that finds a statement's cached plan and runs it, without the syntax tree. Only planning has the text parsed. */
public final class Unparsed implements Syntax {
    private final String text;
    private final String cacheKey;
    private final ParameterUses parameters;
    private final boolean queryWrites;
    private final List<TypedValue> liftedValues;
    private final @Nullable KeyColumns keys;

    private Unparsed(String text, Syntax like, List<TypedValue> liftedValues, @Nullable KeyColumns keys) {
        this.text = text;
        this.cacheKey = keys == null ? like.cacheKey() : QueryTree.keyReturning(like.cacheKey(), keys);
        this.parameters = like.parameters();
        this.queryWrites = like.queryWrites();
        this.liftedValues = liftedValues;
        this.keys = keys;
    }

    /** The statement of a text that parses as another did, but for its lifted values. It does not keep the other's tree. */
    public static Statement.Planned like(Statement.Planned other, String text, List<TypedValue> liftedValues) {
        return other.withSyntax(new Unparsed(text, other.syntax(), liftedValues, null));
    }

    /** Parses again at each call, since those who keep this do not count the memory of a tree. */
    @Override
    public QueryTree parsed() {
        Syntax tree = ((Statement.Planned) StatementParser.statement(text)).syntax();
        return (QueryTree) (keys == null ? tree : tree.returning(keys));
    }

    @Override
    public String sql() {
        return parsed().sql();
    }

    @Override
    public ParameterUses parameters() {
        return parameters;
    }

    @Override
    public boolean queryWrites() {
        return queryWrites;
    }

    @Override
    public String cacheKey() {
        return cacheKey;
    }

    @Override
    public List<TypedValue> liftedValues() {
        return liftedValues;
    }

    @Override
    public Syntax withLiterals() {
        return parsed().withLiterals();
    }

    @Override
    public Syntax returning(KeyColumns wanted) {
        return new Unparsed(text, this, liftedValues, wanted);
    }
}
