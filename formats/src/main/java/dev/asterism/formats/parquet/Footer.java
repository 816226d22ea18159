package dev.asterism.formats.parquet;

import dev.asterism.formats.file.FileRange;
import dev.asterism.formats.file.InputFile;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * A file's footer, with only the place of each row group's description. Those of a wide file take many times their
 * bytes once they are parsed, so each is read again when its rows are, unless the footer is small.
 *
 * @param properties the short ones of those that the writer added
 * @param orderedChunks the columns whose statistics follow the order of their type
 */
record Footer(
        List<SchemaElement> schema,
        long rows,
        List<Group> groups,
        Map<String, String> properties,
        BitSet orderedChunks) {
    // Thrift's codes for the types of fields. Parquet's copy of Thrift lacks the class that has them.
    private static final byte END = 0;
    private static final byte I64 = 10;
    private static final byte LIST = 15;

    private static final int SMALL_FOOTER = 128 << 10;
    private static final int LONGEST_PROPERTY = 100;

    /**
     * Where a row group is described, and how many columns it has.
     *
     * @param bytes the size of its pages once they are decompressed
     * @param parsed may still hold the description
     */
    record Group(
            long offset, long length, long rows, int chunks, long bytes, SoftReference<@Nullable RowGroup> parsed) {
        RowGroup read(InputFile.Reading file) throws IOException {
            RowGroup kept = parsed.get();
            if (kept != null) {
                return kept;
            }
            RowGroup group = Metadata.read(new RowGroup(), new FileRange(file, offset, offset + length), length);
            Metadata.require(
                    group.num_rows == rows && group.columns.size() == chunks, "it has changed since it was opened");
            return group;
        }
    }

    static Footer read(InputFile.Reading file, long from, long to) throws IOException {
        FileRange bytes = new FileRange(file, from, to);
        List<SchemaElement> schema = new ArrayList<>();
        List<Group> groups = null;
        Map<String, String> properties = new HashMap<>();
        BitSet orderedChunks = new BitSet();
        long rows = 0;
        try {
            TProtocol in = new TCompactProtocol(new TIOStreamTransport(bytes), to - from, to - from);
            in.readStructBegin();
            for (TField field = in.readFieldBegin(); field.type != END; field = in.readFieldBegin()) {
                FileMetaData._Fields known = FileMetaData._Fields.findByThriftId(field.id);
                if (known == FileMetaData._Fields.SCHEMA && field.type == LIST) {
                    for (int left = in.readListBegin().size; left > 0; left--) {
                        schema.add(Metadata.read(new SchemaElement(), bytes, bytes.remaining()));
                    }
                } else if (known == FileMetaData._Fields.ROW_GROUPS && field.type == LIST) {
                    groups = new ArrayList<>();
                    for (int left = in.readListBegin().size; left > 0; left--) {
                        groups.add(readGroup(bytes, to, to - from <= SMALL_FOOTER));
                    }
                } else if (known == FileMetaData._Fields.KEY_VALUE_METADATA && field.type == LIST) {
                    for (int left = in.readListBegin().size; left > 0; left--) {
                        KeyValue property = Metadata.read(new KeyValue(), bytes, bytes.remaining());
                        String value = Objects.requireNonNullElse(property.value, "");
                        if (value.length() <= LONGEST_PROPERTY) {
                            properties.put(property.key, value);
                        }
                    }
                } else if (known == FileMetaData._Fields.COLUMN_ORDERS && field.type == LIST) {
                    int count = in.readListBegin().size;
                    for (int chunk = 0; chunk < count; chunk++) {
                        orderedChunks.set(
                                chunk,
                                Metadata.read(new ColumnOrder(), bytes, bytes.remaining())
                                        .isSet());
                    }
                } else if (known == FileMetaData._Fields.NUM_ROWS && field.type == I64) {
                    rows = in.readI64();
                } else {
                    TProtocolUtil.skip(in, field.type);
                }
            }
        } catch (TException | StackOverflowError malformed) {
            throw new IOException("its metadata cannot be read", malformed);
        }
        if (schema.isEmpty() || groups == null) {
            throw new IOException("its metadata cannot be read");
        }
        return new Footer(schema, rows, groups, properties, orderedChunks);
    }

    private static Group readGroup(FileRange bytes, long end, boolean keep) throws IOException {
        long before = bytes.remaining();
        RowGroup group = Metadata.read(new RowGroup(), bytes, before);
        Metadata.require(
                group.columns.stream()
                        .anyMatch(chunk -> !chunk.isSetMeta_data() || chunk.meta_data.num_values >= group.num_rows),
                "a row group has more rows than values");
        return new Group(
                end - before,
                before - bytes.remaining(),
                group.num_rows,
                group.columns.size(),
                group.total_byte_size,
                new SoftReference<>(keep ? group : null));
    }
}
