package dev.asterism.executor.pipeline;

import dev.asterism.executor.plan.ScanExec;

/** Says that a scan's rows cannot change the answer unless their value in a channel is among some keys. */
public record WantedKeys(ScanExec scan, int channel, KeySet keys) {}
