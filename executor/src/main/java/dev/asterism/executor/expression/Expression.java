package dev.asterism.executor.expression;

import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A typed scalar expression that names its inputs by channel. It converts nothing by itself: operands have the types
 * that each record asks for, and the planner adds the casts.
 */
public sealed interface Expression extends Serializable {
    DataType type();

    /** The operands, in order. */
    List<Expression> operands();

    /** The same expression over other operands. */
    Expression withOperands(List<Expression> operands);

    /** An expression with no operands. */
    sealed interface Leaf extends Expression {
        @Override
        default List<Expression> operands() {
            return List.of();
        }

        @Override
        default Expression withOperands(List<Expression> operands) {
            return this;
        }
    }

    /** An expression whose value is true, false or NULL. */
    sealed interface Condition extends Expression {
        @Override
        default DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** A column of the input. */
    record Column(int channel, DataType type) implements Leaf {}

    /** A value in the boxed form of its type. */
    record Literal(@Nullable Object value, DataType type) implements Leaf {}

    /** A value, counted from 0, that is bound when a run opens. */
    record Parameter(int index, DataType type) implements Leaf {}

    /**
     * A function or an arithmetic operator, by the name and the signature that the function catalog resolved.
     *
     * @param concealedIn the view or policy that it is part of, if the reader may not see its operands. A failure then names
     *     that, and quotes no value. It has no bearing on the result, and so none on equality.
     */
    record Call(
            String function,
            List<Expression> operands,
            DataType type,
            @Nullable String concealedIn) implements Expression {
        public Call(String function, List<Expression> operands, DataType type) {
            this(function, operands, type, null);
        }

        @Override
        public Expression withOperands(List<Expression> operands) {
            return new Call(function, List.copyOf(operands), type, concealedIn);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call call
                    && function.equals(call.function)
                    && operands.equals(call.operands)
                    && type.equals(call.type);
        }

        @Override
        public int hashCode() {
            return Objects.hash(function, operands, type);
        }
    }

    /**
     * A conversion. For an assignment to a column, text that is too long fails instead of being cut.
     *
     * @param concealedIn as in a {@link Call}
     */
    record Cast(
            Expression operand,
            DataType type,
            boolean assignment,
            @Nullable String concealedIn) implements Expression {
        public Cast(Expression operand, DataType type, boolean assignment) {
            this(operand, type, assignment, null);
        }

        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public Expression withOperands(List<Expression> operands) {
            return new Cast(operands.get(0), type, assignment, concealedIn);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Cast cast
                    && operand.equals(cast.operand)
                    && type.equals(cast.type)
                    && assignment == cast.assignment;
        }

        @Override
        public int hashCode() {
            return Objects.hash(operand, type, assignment);
        }
    }

    /**
     * Compares two values of one kind, whatever their sizes. Any two exact numbers also compare, exactly and with no
     * cast, as do {@code REAL} with {@code DOUBLE} and {@code CHAR} with {@code VARCHAR}.
     */
    record Comparison(Relation relation, Expression left, Expression right) implements Condition {
        @Override
        public List<Expression> operands() {
            return List.of(left, right);
        }

        @Override
        public Expression withOperands(List<Expression> operands) {
            return new Comparison(relation, operands.get(0), operands.get(1));
        }
    }

    /** {@code value IN (candidates)}. Candidates use no column, and compare with the value as in a comparison. */
    record In(Expression value, List<Expression> candidates) implements Condition {
        @Override
        public List<Expression> operands() {
            return Stream.concat(Stream.of(value), candidates.stream()).toList();
        }

        @Override
        public Expression withOperands(List<Expression> operands) {
            return new In(operands.get(0), List.copyOf(operands.subList(1, operands.size())));
        }
    }

    /** A later operand raises no error for a row that an earlier one found false. */
    record And(List<Expression> operands) implements Condition {
        @Override
        public Expression withOperands(List<Expression> operands) {
            return new And(List.copyOf(operands));
        }
    }

    /** A later operand raises no error for a row that an earlier one found true. */
    record Or(List<Expression> operands) implements Condition {
        @Override
        public Expression withOperands(List<Expression> operands) {
            return new Or(List.copyOf(operands));
        }
    }

    record Not(Expression operand) implements Condition {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public Expression withOperands(List<Expression> operands) {
            return new Not(operands.get(0));
        }
    }

    record IsNull(Expression operand) implements Condition {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public Expression withOperands(List<Expression> operands) {
            return new IsNull(operands.get(0));
        }
    }

    /** Conditions and results in turn, then the ELSE result. Only a branch that is taken is evaluated. */
    record Case(List<Expression> operands, DataType type) implements Expression {
        @Override
        public Expression withOperands(List<Expression> operands) {
            return new Case(List.copyOf(operands), type);
        }
    }

    /** The first operand that is not NULL. Later ones are not evaluated. */
    record Coalesce(List<Expression> operands, DataType type) implements Expression {
        @Override
        public Expression withOperands(List<Expression> operands) {
            return new Coalesce(List.copyOf(operands), type);
        }
    }
}
