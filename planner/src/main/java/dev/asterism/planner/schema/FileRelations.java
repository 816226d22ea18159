package dev.asterism.planner.schema;

import dev.asterism.storage.error.AsterismException;
import java.util.List;
import java.util.Map;

/** The files that one statement names. Asking twice gives the same answer. */
public interface FileRelations {
    String READ_CSV = "read_csv";
    String READ_JSON = "read_json";
    String READ_PARQUET = "read_parquet";
    String READ_XLSX = "read_xlsx";
    List<String> FUNCTIONS = List.of(READ_CSV, READ_JSON, READ_PARQUET, READ_XLSX);

    /** For a caller that has no files. */
    FileRelations NONE = new FileRelations() {
        @Override
        public FileRelation describe(String function, String pattern, Map<String, String> options) {
            throw AsterismException.unsupported(function + " here");
        }

        @Override
        public boolean anyDescribed() {
            return false;
        }
    };

    static boolean isFunction(String name) {
        return FUNCTIONS.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** Looks into the files, which may mean reading them whole. */
    FileRelation describe(String function, String pattern, Map<String, String> options);

    /** A plan that was made from files holds for this statement alone. */
    boolean anyDescribed();
}
