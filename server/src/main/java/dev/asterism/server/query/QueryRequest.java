package dev.asterism.server.query;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.text.ArrayText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of a request, and the values of their parameters. */
record QueryRequest(String sql, List<@Nullable Object> parameters) {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    static QueryRequest ofSql(byte[] body) throws SQLException {
        try {
            return new QueryRequest(
                    StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(body))
                            .toString(),
                    List.of());
        } catch (CharacterCodingException e) {
            throw SqlErrors.of(SqlErrors.INVALID_ENCODING, "The request is not valid UTF-8", e);
        }
    }

    static QueryRequest ofJson(byte[] body) throws SQLException {
        JsonNode request;
        try {
            request = JSON.readTree(body);
        } catch (IOException | NumberFormatException e) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The request is not JSON", e);
        }
        JsonNode given = request.path("parameters");
        if (!request.path("sql").isTextual() || request.size() != (given.isArray() ? 2 : 1)) {
            throw SqlErrors.of(
                    SqlErrors.PROTOCOL_VIOLATION,
                    "The request must be an object with the text sql, and perhaps the array parameters");
        }
        List<@Nullable Object> parameters = new ArrayList<>();
        given.forEach(value -> parameters.add(parameter(value)));
        return new QueryRequest(request.path("sql").textValue(), parameters);
    }

    /** Arrays and objects become text, which a parameter's place reads as an array or as JSON. */
    private static @Nullable Object parameter(JsonNode value) {
        if (value.isNumber()) {
            return value.isInt() || value.isLong() ? value.numberValue() : value.decimalValue();
        } else if (value.isArray()) {
            List<@Nullable String> elements = new ArrayList<>();
            value.forEach(element -> elements.add(text(element)));
            return ArrayText.array(elements);
        }
        return value.isBoolean() ? Boolean.valueOf(value.booleanValue()) : text(value);
    }

    private static @Nullable String text(JsonNode value) {
        return value.isNull() ? null : value.isTextual() ? value.textValue() : value.toString();
    }
}
