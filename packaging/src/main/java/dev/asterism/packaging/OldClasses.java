package dev.asterism.packaging;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Updates classes that were compiled for Java 5, such as picocli's. The JVM verifies those slowly, and archives none. */
final class OldClasses {
    private static final int MAJOR_VERSION_OFFSET = 6;

    private OldClasses() {}

    static boolean isOld(byte[] file) {
        return new ClassReader(file).readUnsignedShort(MAJOR_VERSION_OFFSET) < Opcodes.V1_6;
    }

    /** Adds the stack maps that later versions need. The loader finds the classes that this one mentions. */
    static byte[] update(byte[] file, ClassLoader loader) {
        ClassNode type = new ClassNode();
        new ClassReader(file).accept(type, 0);
        type.version = Opcodes.V1_8;
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected ClassLoader getClassLoader() {
                return loader;
            }
        };
        type.accept(out);
        return out.toByteArray();
    }
}
