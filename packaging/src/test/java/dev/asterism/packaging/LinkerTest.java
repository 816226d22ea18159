package dev.asterism.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Type;

class LinkerTest {
    @ParameterizedTest
    @ValueSource(
            classes = {
                Samples.Adapted.class,
                Samples.Captured.class,
                Samples.Unlinked.class,
                Samples.Records.class,
                Samples.Joined.class
            })
    void linkedCodeGivesTheSameValues(Class<?> sample) throws IOException, ReflectiveOperationException {
        Map<String, byte[]> classes = linkedSamples();
        ClassLoader loader = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) {
                byte[] file = classes.get(name.replace('.', '/'));
                return defineClass(name, file, 0, file.length);
            }
        };

        assertThat(valuesOf(loader.loadClass(sample.getName()))).isEqualTo(valuesOf(sample));
    }

    @Test
    void onlySerializableLambdasAndThoseOfInterfacesWithConstantsStayDynamic() throws IOException {
        assertThat(linkedSamples().entrySet())
                .filteredOn(
                        file -> new String(file.getValue(), StandardCharsets.ISO_8859_1).contains("BootstrapMethods"))
                .extracting(Map.Entry::getKey)
                .containsExactly(
                        Type.getInternalName(Samples.Step.class), Type.getInternalName(Samples.Unlinked.class));
    }

    private static Object valuesOf(Class<?> sample) throws ReflectiveOperationException {
        return ((Supplier<?>) sample.getConstructor().newInstance()).get();
    }

    private static Map<String, byte[]> linkedSamples() throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        for (Class<?> type : Samples.class.getNestMembers()) {
            String name = Type.getInternalName(type);
            try (InputStream file = type.getResourceAsStream("/" + name + ".class")) {
                classes.put(name, file.readAllBytes());
            }
        }
        classes.putAll(Linker.link(classes));
        return classes;
    }
}
