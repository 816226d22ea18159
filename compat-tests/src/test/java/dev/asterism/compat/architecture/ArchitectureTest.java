package dev.asterism.compat.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows between modules that the architecture page draws. */
class ArchitectureTest {
    private static final String ROOT = "dev.asterism.";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.asterism");

    /** The driver's package is {@code jdbc}. The server reaches the engine only through sessions. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text       | text
            storage    | storage text
            executor   | executor storage text
            formats    | formats storage
            planner    | planner executor storage
            jdbc       | jdbc text
            engine     | engine planner formats executor storage jdbc
            server     | server engine jdbc text
            benchmarks | benchmarks server
            """)
    void modulesUseOnlyThoseBelowThem(String module, String allowed) {
        List<String> modules = List.of(allowed.split(" "));
        noClasses()
                .that()
                .resideInAPackage(ROOT + module + "..")
                .should()
                .dependOnClassesThat(describe(
                        "are in a module other than " + modules,
                        used -> used.getPackageName().startsWith(ROOT) && !modules.contains(moduleOf(used))))
                .check(PRODUCT);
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

    @Test
    void onlyThePlannerSeesCalcite() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "planner..")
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

    private static String moduleOf(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).split("\\.", 2)[0];
    }
}
