package dev.asterism.executor.plan;

import java.io.Serializable;

/**
 * One equality of a join, between channels whose types have the same layout and scale.
 *
 * @param nullsMatch whether NULL equals NULL
 */
public record JoinKey(int probeChannel, int buildChannel, boolean nullsMatch) implements Serializable {}
