package dev.asterism.planner.statement;

import java.util.List;

/** Columns of a changed table that a client asks for, by name or by number from 1. With neither, it asks for all. */
public record KeyColumns(List<String> names, List<Integer> numbers) {}
