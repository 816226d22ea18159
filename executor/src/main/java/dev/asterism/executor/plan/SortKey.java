package dev.asterism.executor.plan;

import java.io.Serializable;

/** One key of an order. */
public record SortKey(int channel, boolean descending, boolean nullsFirst) implements Serializable {}
