import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes the class {@code Loops} from a table of operations. Maven runs it with the table and the output file.
 *
 * <p>HotSpot profiles each call site once for all its callers, so a shared loop that takes a lambda stops inlining when
 * a third operation passes through it. A loop for each operation keeps every call static.
 */
public final class LoopGenerator {
    private static final Pattern OPERATION = Pattern.compile("(long|double|interval|rows) (\\w+)\\(([^;)]+)(?:; (.+?))?\\) = (.+)");

    /** A vector argument of an operation. */
    private record Argument(String type, String name, int index) {
        private static final String HALVES = "long $nameLow = $nameLows[$slot];\n"
                + "long $nameHigh = $nameHighs == null ? $nameLow >> 63 : $nameHighs[$slot];";

        /** Statements that fetch its arrays. */
        List<String> arrays() {
            return fill(
                    switch (type) {
                        case "long", "double" -> "$type[] $nameValues = arguments.$types($index);";
                        case "wide", "interval" -> "long[] $nameLows = arguments.longs($index);\n"
                                + "long[] $nameHighs = arguments.highs($index);";
                        case "text" -> "byte[] $name = arguments.bytes($index).data();\n"
                                + "int[] $nameOffsets = arguments.bytes($index).offsets();";
                        default -> throw new IllegalArgumentException("unknown type " + type);
                    },
                    "");
        }

        /** Statements that read one of its slots. */
        List<String> read(String slot) {
            return fill(
                    switch (type) {
                        case "wide" -> HALVES;
                        case "interval" -> HALVES + "\nInterval $name = Interval.of($nameHigh, $nameLow);";
                        case "text" -> "int $nameFrom = $nameOffsets[$slot];\n"
                                + "int $nameTo = $nameOffsets[($slot) + 1];";
                        default -> "$type $name = $nameValues[$slot];";
                    },
                    slot);
        }

        private List<String> fill(String template, String slot) {
            return template.replace("$type", type)
                    .replace("$name", name)
                    .replace("$index", Integer.toString(index))
                    .replace("$slot", slot)
                    .lines()
                    .toList();
        }
    }

    private final StringBuilder source = new StringBuilder();
    private int depth;

    public static void main(String[] paths) throws IOException {
        String source = new LoopGenerator().generate(Files.readAllLines(Path.of(paths[0])));
        Path output = Path.of(paths[1]);
        // An untouched file spares the module a recompilation.
        if (!Files.exists(output) || !Files.readString(output).equals(source)) {
            Files.createDirectories(output.getParent());
            Files.writeString(output, source);
        }
    }

    private String generate(List<String> table) {
        line("package dev.asterism.executor.kernel;\n");
        table.stream().filter(entry -> entry.startsWith("import ")).forEach(this::line);
        line("import dev.asterism.storage.type.Interval;");
        line("import dev.asterism.storage.vector.Bitmaps;");
        line("import dev.asterism.storage.vector.DoubleVector;");
        line("import dev.asterism.storage.vector.LongVector;");
        line("import dev.asterism.storage.vector.Rows;");
        line("import dev.asterism.storage.vector.WideVector;\n");
        line("/** Generated from src/generator/loops.txt. No loop fails on a row that has a NULL argument. */");
        line("public final class Loops {");
        line("private Loops() {}");
        for (String entry : table) {
            if (!entry.isBlank() && !entry.startsWith("#") && !entry.startsWith("import ")) {
                method(entry);
            }
        }
        line("}");
        return source.toString();
    }

    private void method(String entry) {
        Matcher operation = OPERATION.matcher(entry);
        if (!operation.matches()) {
            throw new IllegalArgumentException("not an operation: " + entry);
        }
        String result = operation.group(1);
        List<Argument> arguments = new ArrayList<>();
        for (String declaration : operation.group(3).split(", ")) {
            String[] words = declaration.split(" ");
            arguments.add(new Argument(words[0], words[1], arguments.size()));
        }
        String parameters = operation.group(4) == null ? "" : ", " + operation.group(4);
        source.append('\n');
        if (result.equals("rows")) {
            line("public static int %s(Arguments arguments, int[] out%s) {".formatted(operation.group(2), parameters));
            line("int kept = 0;");
            loops(arguments, List.of("out[kept] = row;", "kept += (%s) ? 1 : 0;".formatted(operation.group(5))), false);
            line("return nulls == null ? kept : Rows.without(nulls, out, kept, out);");
        } else if (result.equals("interval")) {
            line("public static WideVector %s(Arguments arguments%s) {".formatted(operation.group(2), parameters));
            line("long[] highs = new long[arguments.size()];");
            line("long[] lows = new long[arguments.size()];");
            String compute = "Interval result = %s;".formatted(operation.group(5));
            loops(arguments, List.of(compute, "highs[row] = result.high();", "lows[row] = result.micros();"), true);
            line("return new WideVector(highs, lows, size, nulls);");
        } else {
            String vector = result.equals("long") ? "LongVector" : "DoubleVector";
            line("public static %s %s(Arguments arguments%s) {".formatted(vector, operation.group(2), parameters));
            line("%s[] out = new %s[arguments.size()];".formatted(result, result));
            loops(arguments, List.of("out[row] = %s;".formatted(operation.group(5))), true);
            line("return new %s(out, size, nulls);".formatted(vector));
        }
        line("}");
    }

    /** One loop that skips NULLs, if the operation may fail; one for each constant argument; one for the rest. */
    private void loops(List<Argument> arguments, List<String> body, boolean mayFail) {
        line("int size = arguments.size();");
        line("long[] nulls = arguments.nulls();");
        arguments.forEach(argument -> argument.arrays().forEach(this::line));
        String branch = "if";
        if (mayFail) {
            line("if (nulls != null) {");
            arguments.forEach(argument -> line("int %sMask = arguments.mask(%d);".formatted(argument.name, argument.index)));
            line("for (int row = 0; row < size; row++) {");
            line("if (!Bitmaps.get(nulls, row)) {");
            arguments.forEach(argument -> argument.read("row & " + argument.name + "Mask").forEach(this::line));
            body.forEach(this::line);
            line("}");
            line("}");
            branch = "} else if";
        }
        for (Argument constant : arguments.size() == 2 ? arguments : List.<Argument>of()) {
            line("%s (arguments.isConstant(%d)) {".formatted(branch, constant.index));
            constant.read("0").forEach(this::line);
            denseLoop(List.of(arguments.get(1 - constant.index)), body);
            branch = "} else if";
        }
        line(branch.equals("if") ? "{" : "} else {");
        denseLoop(arguments, body);
        line("}");
    }

    private void denseLoop(List<Argument> arguments, List<String> body) {
        line("for (int row = 0; row < size; row++) {");
        arguments.forEach(argument -> argument.read("row").forEach(this::line));
        body.forEach(this::line);
        line("}");
    }

    private void line(String text) {
        depth -= text.startsWith("}") ? 1 : 0;
        source.append("    ".repeat(depth)).append(text).append('\n');
        depth += text.endsWith("{") ? 1 : 0;
    }
}
