package dev.asterism.storage.journal;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.codec.AttachmentCodec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/** The manifests of named snapshots, one file for each. A snapshot exists exactly while its file does. */
public final class SnapshotFiles {
    static final String UNFINISHED = "SNAPSHOT.next";

    private static final String PREFIX = "SNAPSHOT-";
    private static final int MAX_NAME_BYTES = 63;

    private SnapshotFiles() {}

    /** Names that match have one file, whose name is safe on any file system whatever the snapshot's holds. */
    public static String fileName(String snapshot) {
        byte[] folded = Catalog.fold(snapshot).getBytes(StandardCharsets.UTF_8);
        if (folded.length == 0 || folded.length > MAX_NAME_BYTES) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a snapshot's name must have from 1 to %d bytes".formatted(MAX_NAME_BYTES));
        }
        StringBuilder name = new StringBuilder(PREFIX);
        for (byte each : folded) {
            boolean plain = (each >= 'a' && each <= 'z') || (each >= '0' && each <= '9') || each == '_';
            name.append(
                    plain ? String.valueOf((char) each) : "%" + HexFormat.of().toHexDigits(each));
        }
        return name.toString();
    }

    public static boolean isFileName(String name) {
        return name.startsWith(PREFIX) || name.equals(UNFINISHED);
    }

    /** The file names of a folder's snapshots. */
    public static List<String> list(Folder folder) {
        return folder.list().stream()
                .filter(name -> name.startsWith(PREFIX))
                .sorted()
                .toList();
    }

    /** Makes a snapshot appear, whole and durable. The files that it names are durable already. */
    public static void write(Folder folder, String fileName, Stored.Manifest manifest) {
        try {
            folder.write(UNFINISHED, Framing.frame(Framing.manifestHeader(), manifest.toByteArray()));
            folder.replace(UNFINISHED, fileName);
        } catch (RuntimeException | Error e) {
            folder.delete(UNFINISHED);
            throw e;
        }
    }

    /** Replaces a snapshot's file, if changing its attachments makes a difference. */
    public static void rewriteAttachments(Folder folder, String fileName, UnaryOperator<AttachmentDefinition> change) {
        byte[] message = Framing.unframe(folder, fileName, Framing.manifestHeader());
        Stored.Manifest.Builder manifest =
                Framing.parse(Stored.Manifest.parser(), message, folder, fileName).toBuilder();
        Stored.CatalogEdit.Builder catalog = manifest.getStateBuilder().getCatalogBuilder();
        List<Stored.Attachment> changed = catalog.getAttachmentsList().stream()
                .map(stored -> AttachmentCodec.encode(change.apply(AttachmentCodec.decode(stored))))
                .toList();
        if (!changed.equals(catalog.getAttachmentsList())) {
            catalog.clearAttachments().addAllAttachments(changed);
            write(folder, fileName, manifest.build());
        }
    }

    /** Makes a snapshot vanish durably, so that its files may go. */
    public static void remove(Folder folder, String fileName) {
        folder.deleteDurably(fileName);
    }
}
