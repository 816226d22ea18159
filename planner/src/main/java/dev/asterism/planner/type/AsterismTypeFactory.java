package dev.asterism.planner.type;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;

/** Makes Calcite's types, with Asterism's limits and Unicode text. */
public final class AsterismTypeFactory extends SqlTypeFactoryImpl {
    public AsterismTypeFactory() {
        super(new AsterismTypeSystem());
    }

    @Override
    public Charset getDefaultCharset() {
        return StandardCharsets.UTF_8;
    }
}
