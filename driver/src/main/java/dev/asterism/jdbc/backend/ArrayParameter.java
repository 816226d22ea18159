package dev.asterism.jdbc.backend;

/**
 * An array as a parameter.
 *
 * @param text the array as SQL spells it, such as <code>{1,NULL,3}</code>
 */
public record ArrayParameter(SqlType element, String text) {}
