package dev.asterism.server.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Gives each option that the command line leaves out its value from the environment, or else from the settings file. */
final class ServeSettings implements IParameterPreprocessor {
    static final String FILE_OPTION = "--config";

    @Override
    public boolean preprocess(
            Stack<String> remaining, CommandSpec command, @Nullable ArgSpec unused, Map<String, Object> info) {
        List<String> given = new ArrayList<>(remaining);
        Collections.reverse(given);
        List<String> added = arguments(command, given, System.getenv());
        // The stack's top is the next argument.
        for (int index = added.size() - 1; index >= 0; index--) {
            remaining.push(added.get(index));
        }
        return false;
    }

    private static List<String> arguments(CommandSpec command, List<String> given, Map<String, String> environment) {
        String file = valueOf(FILE_OPTION, given).orElse(environment.getOrDefault(variable(FILE_OPTION), ""));
        Map<String, List<String>> filed = file.isEmpty() ? Map.of() : read(command, file);
        List<String> added = new ArrayList<>();
        for (OptionSpec option : command.options()) {
            String name = option.longestName();
            if (option.usageHelp()
                    || option.versionHelp()
                    || valueOf(name, given).isPresent()) {
                continue;
            }
            String set = environment.getOrDefault(variable(name), "");
            List<String> values = option.isMultiValue() ? List.of(set.split(",", -1)) : List.of(set);
            for (String value : set.isEmpty() ? filed.getOrDefault(name, List.of()) : values) {
                added.add(name + "=" + value);
            }
        }
        return added;
    }

    private static String variable(String option) {
        return "ASTERISM_" + option.substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    }

    private static Optional<String> valueOf(String option, List<String> given) {
        for (int index = 0; index < given.size(); index++) {
            if (given.get(index).equals(option)) {
                return Optional.of(index + 1 < given.size() ? given.get(index + 1) : "");
            } else if (given.get(index).startsWith(option + "=")) {
                return Optional.of(given.get(index).substring(option.length() + 1));
            }
        }
        return Optional.empty();
    }

    /** Lines of {@code name = value}, by the option that they name. */
    private static Map<String, List<String>> read(CommandSpec command, String file) {
        List<String> lines;
        try {
            lines = Files.readString(Path.of(file))
                    .replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .toList();
        } catch (IOException | InvalidPathException e) {
            throw new ParameterException(
                    command.commandLine(), "The settings file " + file + " cannot be read as text", e);
        }
        Map<String, List<String>> values = new HashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            if (lines.get(index).isEmpty() || lines.get(index).startsWith("#")) {
                continue;
            }
            String[] parts = lines.get(index).split("\\s*=\\s*", 2);
            String name = "--" + parts[0];
            OptionSpec option = command.optionsMap().get(name);
            if (parts.length < 2
                    || option == null
                    || option.usageHelp()
                    || option.versionHelp()
                    || name.equals(FILE_OPTION)) {
                throw new ParameterException(
                        command.commandLine(),
                        "Line %d of %s must be an option of serve, as in: port = 8765".formatted(index + 1, file));
            }
            values.computeIfAbsent(name, first -> new ArrayList<>()).add(parts[1]);
        }
        return values;
    }
}
