package dev.asterism.planner;

import dev.asterism.executor.expression.Expression;
import java.util.List;

/** The result of {@code RETURNING}. Its values read the table's columns, in a row as it is stored or deleted. */
public record Returning(List<OutputColumn> columns, List<Expression> values) {}
