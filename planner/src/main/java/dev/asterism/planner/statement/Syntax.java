package dev.asterism.planner.statement;

import java.util.List;

/** A query as it was written. Only the planner reads its tree. It never changes, so threads may share it. */
public interface Syntax {
    /** The query as written. */
    String sql();

    /** How many values the caller must supply for {@code ?}. */
    default int parameterCount() {
        return parameters().count();
    }

    ParameterUses parameters();

    /** The same with its tree, for which the text may have to be parsed. */
    Syntax parsed();

    /** Whether it is a query that has {@code FOR UPDATE}, or a change inside {@code WITH}. */
    boolean queryWrites();

    /** The same for queries that differ only in their {@link #liftedValues}, which may therefore share a plan. */
    String cacheKey();

    /** Literals that a plan takes as parameters, numbered after the caller's own. */
    List<TypedValue> liftedValues();

    /** The same with no literal lifted, so that its plan shows them. */
    Syntax withLiterals();

    /** The syntax of a statement that writes, asked for some columns of the rows that it changes. */
    Syntax returning(KeyColumns keys);
}
