package dev.asterism.formats.parquet;

import com.google.protobuf.ByteString;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.parallel.OrderedResults;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes a file that every Parquet reader takes: pages of the first version. A row group's columns are encoded in parallel. */
public final class ParquetWriter implements BatchWriter {
    private static final int GROUP_ROWS = 1 << 17;
    private static final int GROUP_BYTES = 24 << 20;
    /** A row group takes at most this share of the buffers as values, and as much again once it is encoded. */
    private static final int GROUP_SHARE = 4;

    private static final Map<String, CompressionCodec> OTHER_CODEC_NAMES =
            Map.of("NONE", CompressionCodec.UNCOMPRESSED, "LZ4", CompressionCodec.LZ4_RAW);

    private final OutputStream out;
    private final List<WrittenColumn> columns;
    private final CompressionCodec codec;
    private final String createdBy;
    private final WorkContext context;
    /** The description of each row group, encoded, since those of a wide file take many times that as objects. */
    private final List<byte[]> groups = new ArrayList<>();

    private final List<Batch> pending = new ArrayList<>();
    private long pendingRows;
    private long pendingBytes;
    private long rowCount;
    private long position;

    public ParquetWriter(
            OutputStream out, List<FileColumn> columns, FileOptions options, String createdBy, WorkContext context)
            throws IOException {
        options.allowOnly("writing Parquet", "FORMAT", "COMPRESSION");
        List<String> names =
                ColumnMatch.distinctNames(columns.stream().map(FileColumn::name).toList());
        this.out = out;
        this.columns = IntStream.range(0, columns.size())
                .mapToObj(column ->
                        new WrittenColumn(names.get(column), columns.get(column).type()))
                .toList();
        this.codec = options.text("COMPRESSION")
                .map(name -> OTHER_CODEC_NAMES.get(name.toUpperCase(Locale.ROOT)))
                .or(() -> options.choice("COMPRESSION", Codecs.WRITTEN))
                .orElse(CompressionCodec.SNAPPY);
        this.createdBy = createdBy;
        this.context = context;
        writeMagic();
    }

    @Override
    public void write(Batch batch) throws IOException {
        Batch rows = batch.compact();
        long bytes = rows.retainedBytes();
        if (pendingRows > 0 && !context.buffers().hasRoom(2 * bytes)) {
            writeGroup();
        }
        context.buffers().change(2 * bytes);
        pending.add(rows);
        pendingRows += rows.rowCount();
        pendingBytes += bytes;
        if (pendingRows >= GROUP_ROWS
                || pendingBytes >= Math.min(GROUP_BYTES, context.buffers().limit() / GROUP_SHARE)) {
            writeGroup();
        }
    }

    private void writeGroup() throws IOException {
        OrderedResults<ChunkEncoder.Encoded> encoding = context.newTasks();
        for (int channel : Rows.range(0, columns.size())) {
            List<FlatVector> vectors =
                    pending.stream().map(batch -> batch.flatColumn(channel)).toList();
            encoding.add(() -> columns.get(channel).encode(vectors, codec));
        }
        RowGroup group = new RowGroup(new ArrayList<>(), 0, pendingRows).setFile_offset(position);
        while (encoding.size() > 0) {
            ChunkEncoder.Encoded chunk = encoding.take();
            ColumnMetaData description = chunk.description();
            description.setData_page_offset(position + description.data_page_offset);
            if (description.isSetDictionary_page_offset()) {
                description.setDictionary_page_offset(position);
            }
            group.addToColumns(new ColumnChunk(0).setMeta_data(description));
            group.setTotal_byte_size(group.total_byte_size + description.total_uncompressed_size);
            chunk.pages().writeTo(out);
            position += chunk.pages().size();
        }
        byte[] described = Metadata.encode(group.setTotal_compressed_size(position - group.file_offset));
        context.buffers().change(described.length - 2 * pendingBytes);
        groups.add(described);
        rowCount += pendingRows;
        pending.clear();
        pendingRows = 0;
        pendingBytes = 0;
    }

    @Override
    public List<String> finish() throws IOException {
        if (pendingRows > 0) {
            writeGroup();
        }
        List<SchemaElement> schema =
                new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(columns.size())));
        columns.forEach(column -> schema.addAll(column.elements()));
        FileMetaData footer = new FileMetaData(1, schema, rowCount, new DecodedGroups())
                .setCreated_by(createdBy)
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        context.buffers()
                .change(groups.stream().mapToLong(group -> group.length).sum());
        ByteString.Output bytes = ByteString.newOutput();
        Util.writeFileMetaData(footer, bytes);
        bytes.writeTo(out);
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .array());
        writeMagic();
        return List.of();
    }

    /** The row groups, each of which is an object only while it is written to the footer. */
    private final class DecodedGroups extends AbstractList<RowGroup> {
        @Override
        public RowGroup get(int index) {
            byte[] bytes = groups.get(index);
            try {
                return Metadata.read(new RowGroup(), new ByteArrayInputStream(bytes), bytes.length);
            } catch (IOException inMemory) {
                throw new UncheckedIOException(inMemory);
            }
        }

        @Override
        public int size() {
            return groups.size();
        }
    }

    private void writeMagic() throws IOException {
        out.write(ParquetFile.MAGIC.getBytes(StandardCharsets.US_ASCII));
        position += ParquetFile.MAGIC.length();
    }
}
