package dev.asterism.jdbc.wire;

import java.util.Locale;

/** The paths of the protocol. Each takes a POST of its own request message and answers with a {@code Reply}. */
public enum Endpoint {
    OPEN,
    CALL,
    CANCEL,
    PING,
    CLOSE;

    /** What the paths of every version start with. */
    public static final String ROOT = "/asterism/";

    public static final String VERSION = "v1";
    public static final String CONTENT_TYPE = "application/x-protobuf";

    private final String name = name().toLowerCase(Locale.ROOT);

    public String path() {
        return ROOT + VERSION + "/" + name;
    }
}
