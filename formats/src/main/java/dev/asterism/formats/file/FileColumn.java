package dev.asterism.formats.file;

import dev.asterism.storage.type.DataType;

/** A column that a file must supply. */
public record FileColumn(String name, DataType type, boolean nullable) {}
