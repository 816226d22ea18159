package dev.asterism.executor.scalar.text;

import com.google.protobuf.ByteString;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Bytes to and from text, and their digests. */
public final class BinaryCodecs {
    private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(76, new byte[] {'\n'});

    private BinaryCodecs() {}

    public static String encode(byte[] bytes, String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "hex" -> HexFormat.of().formatHex(bytes);
            case "base64" -> BASE64.encodeToString(bytes);
            case "escape" -> escape(bytes);
            default -> throw unknownFormat(format);
        };
    }

    public static byte[] decode(String text, String format) {
        try {
            return switch (format.toLowerCase(Locale.ROOT)) {
                case "hex" -> HexFormat.of().parseHex(text.replaceAll("\\s", ""));
                case "base64" -> Base64.getDecoder().decode(text.replaceAll("\\s", ""));
                case "escape" ->
                    ((ByteString) ValueParser.of(DataType.VARBINARY, ZoneOffset.UTC)
                                    .parse(text))
                            .toByteArray();
                default -> throw unknownFormat(format);
            };
        } catch (IllegalArgumentException malformed) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE, ValueParser.quote(text) + " is not valid " + format, malformed);
        }
    }

    /** Returns bytes that are valid in an encoding, which must be UTF-8. */
    public static byte[] checkEncoding(byte[] bytes, String encoding) {
        if (!encoding.replace("-", "").equalsIgnoreCase("utf8")) {
            throw AsterismException.unsupported("the encoding " + ValueParser.quote(encoding));
        }
        Utf8.validate(bytes, 0, bytes.length);
        return bytes;
    }

    public static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException missing) {
            throw new AsterismException(SqlState.FEATURE_NOT_SUPPORTED, "this Java has no " + algorithm, missing);
        }
    }

    private static String escape(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte value : bytes) {
            text.append(value <= 0 ? "\\%03o".formatted(value) : value == '\\' ? "\\\\" : Character.toString(value));
        }
        return text.toString();
    }

    private static AsterismException unknownFormat(String format) {
        return new AsterismException(
                SqlState.INVALID_PARAMETER_VALUE, ValueParser.quote(format) + " is not hex, base64 or escape");
    }
}
