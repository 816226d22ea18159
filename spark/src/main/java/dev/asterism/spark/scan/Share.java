package dev.asterism.spark.scan;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.share.Excerpt;
import org.apache.spark.sql.connector.read.InputPartition;

/** One task's extents of the fact. The plan travels with them, since run-time filters change it after the readers are made. */
record Share(PhysicalPlan plan, Excerpt fact) implements InputPartition {}
