package dev.asterism.storage.commit;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Reordering;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowMaskCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The position maps of one rewrite, in a file that only this process reads and that opening the database removes. After
 * its header the file has a frame for each group of parts that were merged: a length, a checksum, and then the sources'
 * ids, the targets, the reordering, and each source's dropped rows.
 */
final class PositionMapFile {
    private static final int FRAME_HEADER_BYTES = 2 * Integer.BYTES;

    private final Folder folder;
    private final String name;

    private PositionMapFile(Folder folder, String name) {
        this.folder = folder;
        this.name = name;
    }

    static PositionMapFile write(ExtentSpace space, Map<Long, PositionMap> maps) {
        PositionMapFile made = new PositionMapFile(space.folder(), FileKind.MOVES.fileName(space.newId()));
        // The sources of one merge share one reordering.
        Map<Reordering, List<Long>> merges = maps.keySet().stream()
                .collect(Collectors.groupingBy(
                        id -> Objects.requireNonNull(maps.get(id)).reordering()));
        try (OpenFile file = space.folder().create(made.name)) {
            file.write(0, Framing.header(FileKind.MOVES));
            long position = Framing.HEADER_BYTES;
            for (List<Long> ids : merges.values()) {
                byte[] body = encode(ids, ids.stream().map(maps::get).toList());
                byte[] frame = Framing.allocate(FRAME_HEADER_BYTES + body.length)
                        .putInt(body.length)
                        .putInt(Framing.checksum(body))
                        .put(body)
                        .array();
                file.write(position, frame);
                position += frame.length;
            }
            return made;
        } catch (RuntimeException | Error e) {
            made.delete();
            throw e;
        }
    }

    /** The maps of at least those of some parts that the rewrite replaced. */
    Map<Long, PositionMap> read(Set<Long> partIds) {
        Map<Long, PositionMap> maps = new HashMap<>();
        try (OpenFile file = folder.open(name, false)) {
            long size = file.size();
            long position = Framing.HEADER_BYTES;
            while (position < size) {
                ByteBuffer header = Framing.wrap(file.read(position, FRAME_HEADER_BYTES));
                int length = header.getInt();
                byte[] body = length < 0 || length > size - position
                        ? null
                        : file.read(position + FRAME_HEADER_BYTES, length);
                if (body == null || Framing.checksum(body) != header.getInt()) {
                    throw folder.damaged(name, "the checksum at offset " + position + " is wrong");
                }
                decode(CodedInputStream.newInstance(body), partIds, maps);
                position += FRAME_HEADER_BYTES + length;
            }
        } catch (IOException e) {
            throw folder.damaged(name, "it holds a message that cannot be read");
        }
        return maps;
    }

    void delete() {
        folder.delete(name);
    }

    private static byte[] encode(List<Long> ids, List<PositionMap> sources) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        try {
            out.writeInt32NoTag(ids.size());
            for (long id : ids) {
                out.writeInt64NoTag(id);
            }
            out.writeInt32NoTag(sources.get(0).targets().size());
            for (PositionMap.Target target : sources.get(0).targets()) {
                out.writeInt64NoTag(target.id());
                out.writeInt32NoTag(target.rowCount());
                out.writeInt32NoTag(target.blockRows());
            }
            List<byte[]> pieces = sources.get(0).reordering().encode();
            out.writeInt32NoTag(pieces.size());
            for (byte[] piece : pieces) {
                out.writeByteArrayNoTag(piece);
            }
            for (PositionMap source : sources) {
                out.writeInt64NoTag(source.rowsBefore());
                out.writeInt32NoTag(source.dropped().blockRows());
                out.writeMessageNoTag(RowMaskCodec.encode(source.dropped()));
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void decode(CodedInputStream in, Set<Long> wanted, Map<Long, PositionMap> maps) throws IOException {
        List<Long> ids = new ArrayList<>();
        for (int left = in.readInt32(); left > 0; left--) {
            ids.add(in.readInt64());
        }
        if (Collections.disjoint(wanted, ids)) {
            return;
        }
        List<PositionMap.Target> targets = new ArrayList<>();
        for (int left = in.readInt32(); left > 0; left--) {
            targets.add(new PositionMap.Target(in.readInt64(), in.readInt32(), in.readInt32()));
        }
        List<byte[]> pieces = new ArrayList<>();
        for (int left = in.readInt32(); left > 0; left--) {
            pieces.add(in.readByteArray());
        }
        Reordering reordering = Reordering.decode(pieces);
        for (long id : ids) {
            long rowsBefore = in.readInt64();
            int blockRows = in.readInt32();
            RowMask dropped = RowMaskCodec.decode(Stored.Positions.parseFrom(in.readByteArray()), blockRows);
            maps.put(id, new PositionMap(dropped, rowsBefore, reordering, targets));
        }
    }
}
