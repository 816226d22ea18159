package dev.asterism.engine.command;

import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Privilege;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code COPY} whose rows come from the client or go to it, and so need no right to the database's files. */
public final class ClientCopy {
    private ClientCopy() {}

    /** {@code COPY ... FROM}, with the client's bytes in the place of {@code STDIN} or of the file that it names. */
    public static Dispatch in(Statement statement, InputFile content) {
        if (!(statement instanceof Statement.CopyFrom copy)) {
            throw new AsterismException(SqlState.SYNTAX_ERROR, "only COPY ... FROM takes a client's rows");
        }
        FileOptions options = FileOptions.of(copy.file() == null ? undetected(copy.options()) : copy.options());
        Command.Write load = execution -> new FileInsert(execution, List.of(content), options)
                .into(execution.names().table(copy.table()), copy.columns(), null);
        return new Dispatch(StatementKind.COPY_FROM, Requirement.on(List.of(copy.table()), Privilege.INSERT), load);
    }

    /** {@code COPY ... TO}, with a stream in the place of {@code STDOUT} or of the file that it names. The stream stays open. */
    public static Dispatch out(Statement statement, OutputStream content) {
        if (!(statement instanceof Statement.CopyTo copy)) {
            throw new AsterismException(SqlState.SYNTAX_ERROR, "only COPY ... TO gives a client its rows");
        }
        Map<String, String> options = new HashMap<>(copy.options());
        if (copy.file() == null && "csv".equalsIgnoreCase(options.get("format"))) {
            options.putIfAbsent("as_postgresql", "true");
        }
        Command export =
                new CopyToCommand(new Statement.CopyTo(copy.query(), copy.whole(), copy.file(), options), content);
        return new Dispatch(StatementKind.COPY_TO, Requirement.AS_PLANNED, export);
    }

    /** For {@code STDIN} or {@code STDOUT} in a call that has no stream. */
    static Dispatch withoutStream(StatementKind kind, String what) {
        Command.Export refusal = execution -> {
            throw AsterismException.unsupported(what + " as a plain statement")
                    .withHint("run it in asterism sql or psql, or call copyIn or copyOut of AsterismConnection");
        };
        return new Dispatch(kind, Requirement.NOTHING, refusal);
    }

    /** A program's stream of CSV is read as PostgreSQL would: nothing is detected, and a header is passed over. */
    private static Map<String, String> undetected(Map<String, String> given) {
        Map<String, String> options = new HashMap<>(given);
        options.remove("freeze");
        if (given.getOrDefault("header", "").matches("(?i)true|on|1") && !given.containsKey("skip")) {
            options.putAll(Map.of("header", "false", "skip", "1"));
        }
        if ("csv".equalsIgnoreCase(given.get("format"))) {
            Map.of(
                            "header", "false",
                            "delimiter", ",",
                            "quote", "\"",
                            "escape", given.getOrDefault("quote", "\""),
                            "null", "",
                            "comment", "",
                            "skip", "0",
                            "footer", "0",
                            "keep_blank_rows", "true")
                    .forEach(options::putIfAbsent);
        }
        return options;
    }
}
