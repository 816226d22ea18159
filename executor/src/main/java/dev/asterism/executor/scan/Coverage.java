package dev.asterism.executor.scan;

/** How many of a block's rows pass a filter, as far as its bounds tell. */
enum Coverage {
    NONE,
    SOME,
    ALL
}
