package dev.asterism.formats.parquet;

import dev.asterism.formats.file.FileRange;
import dev.asterism.formats.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * A file's footer, with only the place of each row group's description. Those of a wide file take many times their
 * bytes once they are parsed, so each is read again when its rows are.
 */
record Footer(List<SchemaElement> schema, long rows, List<Group> groups) {
    // Thrift's codes for the types of fields. Parquet's copy of Thrift lacks the class that has them.
    private static final byte END = 0;
    private static final byte I64 = 10;
    private static final byte LIST = 15;

    /** Where a row group is described, and how many columns it has. */
    record Group(long offset, long length, long rows, int chunks) {
        RowGroup read(InputFile.Reading file) throws IOException {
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
                        groups.add(readGroup(bytes, to));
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
        return new Footer(schema, rows, groups);
    }

    private static Group readGroup(FileRange bytes, long end) throws IOException {
        long before = bytes.remaining();
        RowGroup group = Metadata.read(new RowGroup(), bytes, before);
        Metadata.require(
                group.columns.stream()
                        .anyMatch(chunk -> !chunk.isSetMeta_data() || chunk.meta_data.num_values >= group.num_rows),
                "a row group has more rows than values");
        return new Group(end - before, before - bytes.remaining(), group.num_rows, group.columns.size());
    }
}
