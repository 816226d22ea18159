package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.BINARY;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.Loops;
import dev.asterism.executor.kernel.TextKernels;
import dev.asterism.executor.scalar.text.BinaryCodecs;
import dev.asterism.executor.scalar.text.ByteText;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/** Functions of binary strings, and of the bytes of text. */
final class BinaryFunctions {
    private BinaryFunctions() {}

    static void define(Overloads functions) {
        for (Accepts bytes : List.of(TEXT, BINARY)) {
            functions
                    .define("octet_length", bytes)
                    .returns(DataType.INTEGER)
                    .neverFails()
                    .loop(Loops::byteCount);
            functions
                    .define("bit_length", bytes)
                    .returns(DataType.INTEGER)
                    .rows(row -> (long) Byte.SIZE * row.bytes(0).length);
            functions
                    .define("md5", bytes)
                    .returns(DataType.VARCHAR)
                    .neverFails()
                    .statefulRows(() -> {
                        MessageDigest digest = BinaryCodecs.digest("MD5");
                        return row -> HexFormat.of().formatHex(digest.digest(row.bytes(0)));
                    });
            for (int bits : new int[] {224, 256, 384, 512}) {
                functions
                        .define("sha" + bits, bytes)
                        .returns(DataType.VARBINARY)
                        .neverFails()
                        .statefulRows(() -> {
                            MessageDigest digest = BinaryCodecs.digest("SHA-" + bits);
                            return row -> digest.digest(row.bytes(0));
                        });
            }
        }
        functions
                .define("length", BINARY)
                .returns(DataType.INTEGER)
                .neverFails()
                .loop(Loops::byteCount);
        functions
                .define("||", BINARY, BINARY)
                .returns(DataType.VARBINARY)
                .neverFails()
                .loop(TextKernels.concatenate(true));
        functions
                .define("substring substr", BINARY, WHOLE, WHOLE)
                .optional(1)
                .returns(DataType.VARBINARY)
                .loop(TextKernels.cutting((bytes, from, to, arguments, row) -> ByteText.subarray(
                        from, to, arguments.longAt(1, row), TextFunctions.substringLength(arguments, row))));
        functions
                .define("position", BINARY, BINARY)
                .returns(DataType.INTEGER)
                .neverFails()
                .rows(row -> position(row.bytes(0), row.bytes(1)));
        functions
                .define("encode", BINARY, TEXT)
                .returns(DataType.VARCHAR)
                .rows(row -> BinaryCodecs.encode(row.bytes(0), row.text(1)));
        functions
                .define("decode", TEXT, TEXT)
                .returns(DataType.VARBINARY)
                .rows(row -> BinaryCodecs.decode(row.text(0), row.text(1)));
        functions
                .define("convert_to", TEXT, TEXT)
                .returns(DataType.VARBINARY)
                .rows(row -> BinaryCodecs.checkEncoding(row.bytes(0), row.text(1)));
        functions
                .define("convert_from", BINARY, TEXT)
                .returns(DataType.VARCHAR)
                .rows(row -> BinaryCodecs.checkEncoding(row.bytes(0), row.text(1)));
        functions
                .define("get_byte", BINARY, WHOLE)
                .returns(DataType.INTEGER)
                .rows(row -> byteAt(row.bytes(0), row.integer(1)));
    }

    private static int byteAt(byte[] bytes, long index) {
        if (index < 0 || index >= bytes.length) {
            throw new AsterismException(
                    SqlState.SUBSCRIPT_ERROR,
                    "there is no byte %d in a value of %d bytes".formatted(index, bytes.length));
        }
        return Byte.toUnsignedInt(bytes[(int) index]);
    }

    private static int position(byte[] part, byte[] bytes) {
        return ByteText.indexOf(bytes, 0, bytes.length, part, 0, part.length) + 1;
    }
}
