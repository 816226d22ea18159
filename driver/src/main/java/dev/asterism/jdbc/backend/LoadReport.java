package dev.asterism.jdbc.backend;

import java.util.List;

/**
 * What a load did.
 *
 * @param rejectedRows how many bad rows went to the rejects file
 * @param created whether the load made the table
 * @param notices one line each, for a person: what was detected in the file, the columns of a new table, the rejects
 */
public record LoadReport(long rows, long rejectedRows, boolean created, List<String> notices) {}
