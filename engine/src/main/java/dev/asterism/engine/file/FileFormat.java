package dev.asterism.engine.file;

import dev.asterism.formats.chunk.TextKind;
import dev.asterism.formats.csv.CsvTable;
import dev.asterism.formats.csv.CsvWriter;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileSignature;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.json.JsonTable;
import dev.asterism.formats.json.JsonWriter;
import dev.asterism.formats.parquet.ParquetTable;
import dev.asterism.formats.parquet.ParquetWriter;
import dev.asterism.formats.postgres.TextTable;
import dev.asterism.formats.postgres.TextWriter;
import dev.asterism.formats.xlsx.XlsxTable;
import dev.asterism.formats.xlsx.XlsxWriter;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.storage.error.AsterismException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The formats of data files. */
public enum FileFormat {
    CSV,
    /** That of PostgreSQL's {@code COPY}. */
    TEXT,
    JSON,
    XLSX,
    PARQUET;

    private static final Pattern JSON_NAME = Pattern.compile("(?is).*\\.(jsonl?|ndjson)(\\.(gz|zstd?))?");
    /** The formats that never have short rows take it too, for the columns that a file lacks. */
    private static final String NULL_PADDING = "NULL_PADDING";

    /** The format that the options name, if they do. */
    static Optional<FileFormat> given(FileOptions options) {
        return options.text("FORMAT")
                .map(name -> Arrays.stream(values())
                        .filter(format -> format.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> AsterismException.unsupported("COPY with FORMAT " + name)));
    }

    /** What a function of {@link FileRelations} reads. {@code read_csv} reads PostgreSQL's text too. */
    static FileFormat ofFunction(String function, FileOptions options) {
        return switch (function) {
            case FileRelations.READ_JSON -> JSON;
            case FileRelations.READ_XLSX -> XLSX;
            case FileRelations.READ_PARQUET -> PARQUET;
            default -> given(options).filter(TEXT::equals).orElse(CSV);
        };
    }

    /** Unless the options tell, the first bytes do, or the name. */
    static FileFormat toRead(InputFile file, FileOptions options, WorkContext context) {
        return given(options).orElseGet(() -> {
            FileSignature signature = file.signature().orElse(null);
            if (signature == FileSignature.PARQUET) {
                return PARQUET;
            }
            if (signature == FileSignature.ZIP
                    || signature == FileSignature.OLD_EXCEL
                    || file.name().matches("(?is).*\\.xlsx")) {
                return XLSX;
            }
            boolean json = JSON_NAME.matcher(file.name()).matches()
                    || TextKind.of(file, context).equals(Optional.of(TextKind.JSON));
            return json ? JSON : CSV;
        });
    }

    /** Unless the options tell, the name does. */
    static FileFormat toWrite(String name, FileOptions options) {
        return given(options).orElseGet(() -> {
            if (name.matches("(?is).*\\.xlsx?")) {
                return XLSX;
            }
            return name.matches("(?is).*\\.(parquet|pq)")
                    ? PARQUET
                    : JSON_NAME.matcher(name).matches() ? JSON : CSV;
        });
    }

    /** Parquet is opened one file at a time, here and in {@link #into}. {@link FileSets} puts the files together. */
    FileTable inferred(List<InputFile> files, FileOptions options, WorkContext context) {
        return switch (this) {
            case CSV -> CsvTable.inferred(files, options, context);
            case TEXT -> TextTable.inferred(files, options.without(NULL_PADDING), context);
            case JSON -> JsonTable.inferred(files, options.without(NULL_PADDING), context);
            case XLSX -> XlsxTable.inferred(files, options, context);
            case PARQUET -> ParquetTable.of(files.get(0), options.without(NULL_PADDING), context);
        };
    }

    FileTable into(LoadTarget target, List<InputFile> files, FileOptions options, WorkContext context) {
        return switch (this) {
            case CSV -> CsvTable.into(target, files, options, context);
            case TEXT -> TextTable.into(target, files, options.without(NULL_PADDING), context);
            case JSON -> JsonTable.into(target, files, options.without(NULL_PADDING), context);
            case XLSX -> XlsxTable.into(target, files, options, context);
            case PARQUET -> ParquetTable.into(target, files.get(0), options.without(NULL_PADDING), context);
        };
    }

    BatchWriter writer(
            OutputStream out, String name, List<FileColumn> columns, FileOptions options, WorkContext context)
            throws IOException {
        return switch (this) {
            case CSV -> CsvWriter.open(out, name, columns, options, context);
            case TEXT -> TextWriter.open(out, name, columns, options, context);
            case JSON -> JsonWriter.open(out, name, columns, options, context);
            case XLSX -> new XlsxWriter(out, name, columns, options, context);
            case PARQUET ->
                new ParquetWriter(out, columns, options, Product.NAME + " version " + Product.VERSION, context);
        };
    }
}
