package io.redjay.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.cache.CacheException;
import org.junit.jupiter.api.Test;

/** The jar is compiled against one line of Hibernate, and no other test is sure to reach every call into the other. */
class LinkageTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.redjay.hibernate");

    @Test
    void theTestsRunOnTheLineThatTheyAreMeantFor() {
        assertThat(org.hibernate.Version.getVersionString()).startsWith(System.getProperty("expected.hibernate"));
    }

    @Test
    void everyMethodThatWeCallIsThere() {
        List<AccessTarget.CodeUnitAccessTarget> calls = SOURCE.stream()
                .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                .map(JavaAccess::getTarget)
                .filter(target -> target.getOwner().getPackageName().startsWith("org.hibernate"))
                .filter(target -> !target.getName().equals("<init>"))
                .map(AccessTarget.CodeUnitAccessTarget.class::cast)
                .toList();

        assertThat(calls)
                .hasSizeGreaterThan(100)
                .filteredOn(call -> !exists(call))
                .isEmpty();
    }

    private static boolean exists(AccessTarget.CodeUnitAccessTarget call) {
        Class<?>[] parameters =
                call.getRawParameterTypes().stream().map(JavaClass::reflect).toArray(Class<?>[]::new);
        // An interface has Object's methods too, which reflection does not show.
        return Stream.of(call.getOwner().reflect(), Object.class)
                .flatMap(owner -> Arrays.stream(owner.getMethods()))
                .anyMatch(method -> method.getName().equals(call.getName())
                        && Arrays.equals(method.getParameterTypes(), parameters)
                        && method.getReturnType() == call.getRawReturnType().reflect());
    }

    @Test
    void theStoreKnowsNothingOfHibernateButItsException() {
        assertThat(SOURCE.stream()
                        .filter(type -> type.getPackageName().endsWith(".store"))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(dependency -> dependency.getTargetClass().getName())
                        .filter(name ->
                                name.matches("org\\.hibernate.*|io\\.redjay\\.hibernate\\.internal\\.(access|boot).*")))
                .containsOnly(CacheException.class.getName());
    }
}
