package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.json.JsonSearch;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.json.JsonText;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** The loops that take a part of a JSON value, and the casts from JSON. */
public final class JsonKernels {
    private JsonKernels() {}

    /** {@code ->} or, if the result is text, {@code ->>}. The second argument is a key or an index. */
    public static Kernel part(Binding binding) {
        boolean byKey = binding.parameter(1).kind().isText();
        boolean asText = binding.result().kind().isText();
        return arguments -> {
            BytesVector values = arguments.bytes(0);
            int valueMask = arguments.mask(0);
            VectorBuilder out = new VectorBuilder(Layout.BYTES, arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                Json part = null;
                if (!arguments.anyNull(row)) {
                    Json value = values.getJson(row & valueMask);
                    part = byKey
                            ? member(value, arguments.bytes(1), row & arguments.mask(1))
                            : value.element(arguments.longAt(1, row));
                }
                if (part == null || (asText && part.isNull())) {
                    out.appendNull();
                } else if (!asText) {
                    out.appendBytes(part.data(), part.from(), part.to());
                } else if (part.isString() || part.isNumber()) {
                    out.appendBytes(part.data(), part.textFrom(), part.textTo());
                } else {
                    byte[] text = JsonText.of(part);
                    out.appendBytes(text, 0, text.length);
                }
            }
            return out.build();
        };
    }

    private static @Nullable Json member(Json value, BytesVector keys, int slot) {
        return value.member(keys.data(), keys.offsets()[slot], keys.offsets()[slot + 1]);
    }

    /** The cast to the other JSON type, or from {@code JSONB} to a number or a truth value. */
    static Kernel cast(Binding binding) {
        DataType to = binding.result();
        if (to.kind() == TypeKind.JSON) {
            return arguments -> arguments.vector(0);
        }
        if (to.kind() == TypeKind.JSONB) {
            return RowKernel.strict(
                    binding, row -> JsonBuilder.jsonb().convert(row.json(0)).build());
        }
        ValueParser parser = ValueParser.of(to, binding.zone());
        return RowKernel.strict(binding, row -> {
            Json value = row.json(0);
            if (value.kind() != (to.kind() == TypeKind.BOOLEAN ? Json.Kind.BOOLEAN : Json.Kind.NUMBER)) {
                throw new AsterismException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "cannot cast a JSON %s to %s".formatted(JsonSearch.typeName(value), to));
            }
            return to.kind().isInteger() ? value.number() : parser.parse(value.toString());
        });
    }
}
