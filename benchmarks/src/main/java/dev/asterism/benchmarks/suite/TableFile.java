package dev.asterism.benchmarks.suite;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a {@link SuiteTable}'s file. */
public final class TableFile implements AutoCloseable {
    private final Writer out;

    public TableFile(Path file, List<String> columnNames) throws IOException {
        out = Files.newBufferedWriter(file);
        write(columnNames);
    }

    /** Writes one row, in which null and the empty string both stand for NULL. */
    public void write(List<? extends @Nullable String> fields) throws IOException {
        StringBuilder line = new StringBuilder();
        for (String field : fields) {
            if (field != null) {
                boolean plain = field.indexOf('|') < 0 && field.indexOf('"') < 0 && field.indexOf('\n') < 0;
                line.append(plain ? field : '"' + field.replace("\"", "\"\"") + '"');
            }
            line.append('|');
        }
        line.setCharAt(line.length() - 1, '\n');
        out.append(line);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
