package dev.asterism.compat.generator;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression may refer to.
 *
 * @param local columns of its own query, or after grouping the keys and aggregates
 * @param outer columns of enclosing queries
 * @param allowsSubqueries whether a subquery may stand here
 */
record Scope(List<Term> local, List<Term> outer, boolean allowsSubqueries) {
    static final Scope EMPTY = new Scope(List.of(), List.of(), true);

    /** An expression that is already written. */
    record Term(String sql, Kind kind) {
        /** Only a qualified column means the same inside a subquery. */
        boolean isColumn() {
            return sql.matches("\\w+\\.\\w+");
        }
    }

    Scope with(List<Term> terms) {
        return new Scope(terms, outer, allowsSubqueries);
    }

    /** For the operands of aggregates, which would belong to an outer query if they named only its columns. */
    Scope localOnly() {
        return new Scope(local, List.of(), false);
    }

    Scope withoutSubqueries() {
        return new Scope(local, outer, false);
    }

    /** The scope that a subquery written here starts from. */
    Scope inner() {
        return new Scope(List.of(), concat(local.stream().filter(Term::isColumn).toList(), outer), true);
    }

    static List<Term> ofKind(List<Term> terms, Kind kind) {
        return terms.stream().filter(term -> term.kind() == kind).toList();
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
