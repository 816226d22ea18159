package dev.asterism.server.shell;

import dev.asterism.jdbc.text.SqlScanner;
import dev.asterism.jdbc.text.SqlScript;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a script into statements, backslash commands and the rows of {@code COPY ... FROM STDIN}, holding one at a time. */
final class ScriptReader {
    private static final Pattern MAY_CLOSE_QUOTE = Pattern.compile("['\"$/]");

    /**
     * A statement without its semicolon, or a command from its backslash to the end of its line.
     *
     * @param finished false for a last statement that has no semicolon
     */
    record Step(String text, long line, boolean finished) {
        boolean isCommand() {
            return text.startsWith("\\");
        }
    }

    private final ScriptText script;
    /** Whole lines that have been read, of which the scanner has seen a part. */
    private String text = "";

    private SqlScanner scanner = new SqlScanner("");
    private long line;

    ScriptReader(ScriptText script) {
        this.script = script;
    }

    /** Whether a person has typed all of the input: its last semicolon, or the line that ends its rows. */
    static boolean isComplete(String input) {
        ScriptReader reader = new ScriptReader(ScriptText.of(input));
        try {
            for (Step step = reader.next(); step != null; step = reader.next()) {
                if (!step.finished()) {
                    return false;
                }
                if (CopyStatement.of(step).filter(CopyStatement::readsScript).isPresent()) {
                    reader.rows().close();
                }
            }
            return true;
        } catch (IOException rowsGoOn) {
            return input.indexOf(0) >= 0;
        }
    }

    /** Null at the end. A command in the middle of a statement, such as {@code \gset}, takes that statement's place. */
    @Nullable
    Step next() throws IOException {
        StringBuilder sql = new StringBuilder();
        long first = 0;
        while (advance()) {
            long start = line;
            line += lineBreaks(scanner.start(), scanner.end());
            if (scanner.isSymbol('\\')) {
                String command = text.substring(scanner.start()).strip();
                scan("");
                return new Step(command, start, true);
            }
            if (scanner.isSymbol(';') && SqlScript.isComplete(sql + ";")) {
                if (!sql.isEmpty()) {
                    return new Step(sql.toString(), first, true);
                }
            } else if (!sql.isEmpty() || scanner.isSignificant()) {
                first = sql.isEmpty() ? start : first;
                sql.append(text, scanner.start(), scanner.end());
            }
        }
        return sql.isEmpty() ? null : new Step(sql.toString(), first, false);
    }

    /** Moves to the next piece, reading as many lines as it takes to close a quote or a comment. */
    private boolean advance() throws IOException {
        while (!scanner.advance()) {
            String next = script.nextLine();
            if (next == null) {
                return false;
            }
            scan(next);
            line = script.lineNumber();
        }
        while (scanner.isUnterminated()) {
            StringBuilder longer = new StringBuilder(text.substring(scanner.start()));
            int known = longer.length();
            String next;
            do {
                next = script.nextLine();
                longer.append(Objects.requireNonNullElse(next, ""));
            } while (next != null && !MAY_CLOSE_QUOTE.matcher(next).find());
            if (longer.length() == known) {
                break;
            }
            scan(longer.toString());
            scanner.advance();
        }
        return true;
    }

    private void scan(String lines) {
        text = lines;
        scanner = new SqlScanner(lines);
    }

    private int lineBreaks(int start, int end) {
        int count = 0;
        for (int index = start; index < end; index++) {
            count += text.charAt(index) == '\n' ? 1 : 0;
        }
        return count;
    }

    /**
     * The lines up to {@code \.}, in UTF-8. Closing passes over those that are left, so that no row is ever taken for a statement.
     * A script that ends before that line was cut short, which is an error.
     */
    InputStream rows() {
        return new InputStream() {
            private ByteArrayInputStream row = new ByteArrayInputStream(new byte[0]);
            private boolean ended;

            @Override
            public int read() throws IOException {
                return hasMore() ? row.read() : -1;
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return length == 0 ? 0 : hasMore() ? row.read(target, offset, length) : -1;
            }

            private boolean hasMore() throws IOException {
                if (row.available() == 0 && !ended) {
                    String next = script.nextLine();
                    if (next == null) {
                        throw new IOException("The script ends among the rows of COPY, before the line \\.");
                    }
                    ended = next.startsWith("\\.") && next.matches("\\\\\\.\r?\n?");
                    row = new ByteArrayInputStream(next.getBytes(StandardCharsets.UTF_8));
                }
                return !ended;
            }

            @Override
            public void close() throws IOException {
                transferTo(OutputStream.nullOutputStream());
            }
        };
    }
}
