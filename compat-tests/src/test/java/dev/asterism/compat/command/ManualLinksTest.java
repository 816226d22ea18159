package dev.asterism.compat.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the links of the README, the changelog and the manual. It does not follow those to other sites. */
class ManualLinksTest {
    private static final Path ROOT = Path.of("..");
    private static final Path DOCS = ROOT.resolve("docs");

    /** The target of {@code [text](target)} or of {@code [label]: target}. */
    private static final Pattern TARGET = Pattern.compile("(?m)(?:\\]\\(|^\\[[^\\]]+\\]: )([^)\\s]+)");

    /** A class's name in brackets, whose target stands at the foot of the page. */
    private static final Pattern LABEL = Pattern.compile("(\\[`\\w+`\\])(?![(:])");

    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(manual());
        Stream.of("README.md", "CHANGELOG.md", "examples/star-query/README.md")
                .map(ROOT::resolve)
                .forEach(pages::add);
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (String target : targets(page)) {
                if (!target.matches("https?://.*") && !exists(page, target)) {
                    broken.add(page + ": " + target);
                }
            }
            String text = prose(page);
            matches(LABEL, text).stream()
                    .filter(label -> !text.contains(label + ": "))
                    .forEach(label -> broken.add(page + ": " + label));
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        assertThat(manual().stream()
                        .map(page -> page.getFileName().toString())
                        .filter(name -> !name.equals("README.md")))
                .contains("tutorial.md")
                .isSubsetOf(targets(DOCS.resolve("README.md")));
    }

    private static List<Path> manual() throws IOException {
        try (Stream<Path> files = Files.list(DOCS)) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    private static boolean exists(Path page, String target) throws IOException {
        String[] parts = target.split("#", 2);
        Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return Files.exists(file) && (parts.length == 1 || anchors(file).contains(parts[1]));
    }

    private static List<String> targets(Path page) throws IOException {
        return matches(TARGET, prose(page).replaceAll("`[^`\n]*`", "code"));
    }

    /** A heading's anchor is its words in lower case, joined by hyphens, as on GitHub. */
    private static List<String> anchors(Path page) throws IOException {
        return matches(HEADING, prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** The page without its blocks of code. */
    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?s)```.*?```", "");
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
