package dev.asterism.compat.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the arrows between modules that the architecture page draws. */
class ArchitectureTest {
    private static final String ROOT = "dev.asterism.";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.asterism");

    private static final Path PROJECT = Path.of("..");
    private static final Pattern MENTION = Pattern.compile("\\bdev\\.asterism\\.(\\w+)\\.");

    /** What each module may use. The driver's package is {@code jdbc}. The server reaches the engine only through sessions. */
    private static final Map<String, List<String>> USES = Map.ofEntries(
            Map.entry("text", List.of()),
            Map.entry("storage", List.of("text")),
            Map.entry("executor", List.of("storage", "text")),
            Map.entry("formats", List.of("storage")),
            Map.entry("planner", List.of("executor", "storage")),
            Map.entry("jdbc", List.of("text")),
            Map.entry("engine", List.of("planner", "formats", "executor", "storage", "jdbc")),
            Map.entry("calcite", List.of("jdbc")),
            Map.entry("packaging", List.of()),
            Map.entry("server", List.of("engine", "jdbc", "text")),
            Map.entry("frameworks", List.of("jdbc")),
            Map.entry("spark", List.of("planner", "executor", "storage")),
            Map.entry("benchmarks", List.of("server")));

    @Test
    void everyModuleHasItsArrows() throws IOException {
        try (Stream<Path> folders = Files.list(PROJECT)) {
            assertThat(folders.map(folder -> folder.resolve("src/main/java/dev/asterism")
                                    .toFile()
                                    .list())
                            .filter(Objects::nonNull)
                            .flatMap(Stream::of))
                    .containsExactlyInAnyOrderElementsOf(USES.keySet());
        }
    }

    /** A rule that finds no classes fails, so only the modules that are on the class path are listed. */
    static Stream<String> builtModules() {
        return USES.keySet().stream()
                .filter(module -> !List.of("spark", "packaging").contains(module))
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("builtModules")
    void modulesUseOnlyThoseBelowThem(String module) {
        noClasses()
                .that()
                .resideInAPackage(ROOT + module + "..")
                .should()
                .dependOnClassesThat(describe(
                        "are in a module other than " + USES.get(module),
                        used -> used.getPackageName().startsWith(ROOT) && !mayUse(module, moduleOf(used))))
                .check(PRODUCT);
    }

    /** The connector is built only under its profile, so its sources are read. */
    @Test
    void sparkUsesOnlyTheModulesBelowItAndNoCalcite() throws IOException {
        try (Stream<Path> files = Files.walk(PROJECT.resolve("spark/src/main/java"))) {
            assertThat(files.filter(Files::isRegularFile)).isNotEmpty().allSatisfy(file -> {
                String source = Files.readString(file);
                assertThat(MENTION.matcher(source).results()).allMatch(used -> mayUse("spark", used.group(1)));
                assertThat(source).doesNotContain("org.apache.calcite.");
            });
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            org.apache.calcite.avatica.remote.. | server
            org.eclipse.jetty..                 | server
            org.apache.hc..                     | jdbc
            """)
    void protocolsStayInTheirModule(String library, String module) {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    /** A program may have any one framework without the others. */
    @ParameterizedTest
    @CsvSource({
        "org.flywaydb.., flyway",
        "liquibase.., liquibase",
        "org.hibernate.., hibernate",
        "org.springframework.., spring"
    })
    void eachFrameworkStaysInItsPackage(String library, String name) {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "frameworks." + name)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(library, ROOT + "frameworks." + name)
                .check(PRODUCT);
    }

    @Test
    void onlyThePlannerAndTheAdapterSeeCalcite() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "planner..", ROOT + "calcite..")
                .should()
                .dependOnClassesThat(describe(
                        "are Calcite's",
                        used -> used.getName().startsWith("org.apache.calcite.")
                                && !used.getName().startsWith("org.apache.calcite.avatica.")))
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void packagesAreNamedForIdeas() {
        noClasses().should().resideInAnyPackage("..util..", "..impl..").check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream()
                        .map(JavaClass::getPackage)
                        .filter(each -> !each.isAnnotatedWith(NullMarked.class))
                        .map(each -> each.getName())
                        .distinct())
                .isEmpty();
    }

    private static boolean mayUse(String module, String used) {
        return used.equals(module) || USES.get(module).contains(used);
    }

    private static String moduleOf(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).split("\\.", 2)[0];
    }
}
