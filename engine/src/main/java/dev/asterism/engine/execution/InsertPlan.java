package dev.asterism.engine.execution;

import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** An {@code INSERT} ready to run, with the type of each {@code ?}. */
public record InsertPlan(WriteExec write, List<DataType> parameterTypes) {}
