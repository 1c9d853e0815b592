package io.redjay.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor.Opens;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModuleTest {
    @Test
    void theProviderMayReadEveryLuaFile() throws IOException {
        ModuleReference module = ModuleFinder.of(Path.of("target/classes"))
                .find("io.redjay.hibernate")
                .orElseThrow();
        List<String> opened = module.descriptor().opens().stream()
                .filter(opens -> opens.targets().contains("io.redjay"))
                .map(Opens::source)
                .toList();

        try (ModuleReader files = module.open()) {
            assertThat(files.list().filter(file -> file.endsWith(".lua")))
                    .map(file -> file.substring(0, file.lastIndexOf('/')).replace('/', '.'))
                    .isNotEmpty()
                    .isSubsetOf(opened);
        }
    }
}
