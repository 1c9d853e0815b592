package io.redjay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.redjay");

    @Test
    void arrowsPointOneWay() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String layer :
                List.of("jcache", "engine", "events", "near", "store", "redis", "codec", "settings", "support")) {
            layers = layers.layer(layer).definedBy("io.redjay.internal." + layer + "..");
        }
        layers.whereLayer("jcache")
                .mayOnlyAccessLayers("engine", "settings", "support")
                .whereLayer("engine")
                .mayOnlyBeAccessedByLayers("jcache")
                .whereLayer("events")
                .mayOnlyAccessLayers("near", "store", "redis", "codec", "support")
                .whereLayer("near")
                .mayOnlyAccessLayers("store", "redis", "codec", "support")
                .whereLayer("store")
                .mayOnlyAccessLayers("redis", "support")
                .whereLayer("redis")
                .mayOnlyAccessLayers("settings", "support")
                .whereLayer("codec")
                .mayNotAccessAnyLayer()
                .whereLayer("settings")
                .mayNotAccessAnyLayer()
                .whereLayer("support")
                .mayNotAccessAnyLayer()
                .check(SOURCE);
        slices().matching("io.redjay.internal.(*)..").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void eachLibraryStaysInItsLayer() {
        assertConfined("redis.clients..", "io.redjay.internal.redis");
        assertConfined("com.github.benmanes..", "io.redjay.internal.near");
        assertConfined("com.typesafe..", "io.redjay.internal.settings");
    }

    private static void assertConfined(String library, String layer) {
        noClasses()
                .that()
                .resideOutsideOfPackages(layer, "io.redjay.testkit")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(SOURCE);
    }
}
