package dev.asterism.formats.csv;

import java.util.List;

/**
 * What every record of one file looks like.
 *
 * @param columnOfField for each field, its place among the requested columns
 * @param trailingDelimiter whether a delimiter follows the last field. The first row decides for all, since a row that
 *     alone has one is more likely to hold a stray delimiter
 * @param spaceAfterDelimiter whether the header has a space after each delimiter, which is then no part of a value
 */
record RecordShape(List<Integer> columnOfField, boolean trailingDelimiter, boolean spaceAfterDelimiter) {}
