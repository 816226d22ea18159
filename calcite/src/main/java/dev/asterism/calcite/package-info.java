/**
 * An adapter that lets stock Apache Calcite mount a database. {@link dev.asterism.calcite.AsterismSchemaFactory} is its
 * one public class.
 *
 * <p>{@code PushDownRules} turn Calcite's logical nodes into {@code AsterismRel}s where {@code Scalars} and {@code
 * Aggregates} can write SQL that means the same. Each tree of those becomes one {@code Select}, which runs through JDBC.
 */
@NullMarked
package dev.asterism.calcite;

import org.jspecify.annotations.NullMarked;
