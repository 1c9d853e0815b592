package io.redjay.tck.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The syntax trees of the published modules. */
record Sources(List<CompilationUnitTree> files, Trees trees) {
    static final Sources PUBLISHED = parse("provider", "hibernate-l2", "integrations", "testkit");

    private static Sources parse(String... folders) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(null, null, UTF_8)) {
            List<Path> paths = new ArrayList<>();
            for (String folder : folders) {
                try (Stream<Path> tree = Files.walk(Page.ROOT.resolve(folder))) {
                    tree.filter(path -> path.toString().matches(".*/src/main/java/.*/[A-Z]\\w*\\.java"))
                            .forEach(paths::add);
                }
            }
            JavacTask task = (JavacTask)
                    javac.getTask(null, manager, null, null, null, manager.getJavaFileObjectsFromPaths(paths));
            List<CompilationUnitTree> files = new ArrayList<>();
            task.parse().forEach(files::add);
            return new Sources(files, Trees.instance(task));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
