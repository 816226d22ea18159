package dev.asterism.storage.codec;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.format.Stored;
import java.util.Optional;

/** Attached databases as messages. */
public final class AttachmentCodec {
    private AttachmentCodec() {}

    public static Stored.Attachment encode(AttachmentDefinition attachment) {
        Stored.Attachment.Builder stored = Stored.Attachment.newBuilder()
                .setName(attachment.name())
                .setUrl(attachment.url())
                .setPoolSize(attachment.poolSize());
        Optional.ofNullable(attachment.user()).ifPresent(stored::setUser);
        Optional.ofNullable(attachment.password()).ifPresent(stored::setPassword);
        Optional.ofNullable(attachment.passwordVariable()).ifPresent(stored::setPasswordVariable);
        Optional.ofNullable(attachment.schema()).ifPresent(stored::setSchema);
        Optional.ofNullable(attachment.secretId()).ifPresent(stored::setSecretId);
        return stored.build();
    }

    public static AttachmentDefinition decode(Stored.Attachment stored) {
        return new AttachmentDefinition(
                stored.getName(),
                stored.getUrl(),
                stored.hasUser() ? stored.getUser() : null,
                stored.hasPassword() ? stored.getPassword() : null,
                stored.hasPasswordVariable() ? stored.getPasswordVariable() : null,
                stored.hasSchema() ? stored.getSchema() : null,
                stored.getPoolSize(),
                stored.hasSecretId() ? stored.getSecretId() : null);
    }
}
