package dev.asterism.planner.statement;

import java.util.Set;

/**
 * A statement's {@code ?}, by their places from 0. Those in neither set take part in an expression, whose value may
 * depend on their exact types.
 *
 * @param count how many values the caller must supply
 * @param compared those that a write only compares with columns
 * @param stored those that a write stores in columns as they are, and perhaps also compares with some
 */
public record ParameterUses(int count, Set<Integer> compared, Set<Integer> stored) {}
