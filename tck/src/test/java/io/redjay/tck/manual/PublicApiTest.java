package io.redjay.tck.manual;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.junit.jupiter.api.Test;

/** Whatever is public outside an internal package is a promise, so it must be worth explaining. */
class PublicApiTest {
    private static final List<Part> API = Sources.PUBLISHED.files().stream()
            .filter(file -> !file.getPackageName().toString().contains(".internal"))
            .flatMap(file -> file.getTypeDecls().stream().map(type -> new TreePath(new TreePath(file), type)))
            .flatMap(type ->
                    partsOf(type, ((ClassTree) type.getLeaf()).getSimpleName().toString()))
            .toList();

    /** A type or a member, with its top-level type. */
    private record Part(String type, String name, boolean documented) {}

    @Test
    void everyTypeAndMemberHasJavadoc() {
        assertThat(API).extracting(Part::name).contains("RedjayCache", "fence", "DEGRADE", "nearHits", "freeze");
        assertThat(API).filteredOn(part -> !part.documented()).isEmpty();
    }

    @Test
    void everyTypeAndMemberIsTaughtOnAPageThatNamesTheType() {
        List<Set<String>> pages = Page.all().stream()
                .filter(page -> !Set.of("CHANGELOG.md", "CONTRIBUTING.md").contains(page.toString()))
                .map(page ->
                        page.code().flatMap(code -> Page.find("(\\w+)", code)).collect(toSet()))
                .toList();

        assertThat(API)
                .filteredOn(part ->
                        pages.stream().noneMatch(words -> words.contains(part.type()) && words.contains(part.name())))
                .as("to be taught in the manual, or taken out of the API")
                .isEmpty();
    }

    private static Stream<Part> partsOf(TreePath path, String type) {
        Tree tree = path.getLeaf();
        boolean documented = Sources.PUBLISHED.trees().getDocComment(path) != null;
        return switch (tree) {
            case ClassTree declared
            when isVisible(declared.getModifiers(), path) ->
                Stream.concat(
                        Stream.of(new Part(type, declared.getSimpleName().toString(), documented)),
                        declared.getMembers().stream().flatMap(member -> partsOf(new TreePath(path, member), type)));
            case MethodTree method
            when isVisible(method.getModifiers(), path) -> {
                boolean inherited = method.getModifiers().toString().contains("@Override");
                String name =
                        method.getReturnType() == null ? type : method.getName().toString();
                yield inherited ? Stream.empty() : Stream.of(new Part(type, name, documented));
            }
            case VariableTree field
            when isVisible(field.getModifiers(), path) ->
                Stream.of(new Part(type, field.getName().toString(), documented));
            case VariableTree field
            when isComponent(field, path) -> {
                String record = String.valueOf(Sources.PUBLISHED.trees().getDocComment(path.getParentPath()));
                yield Stream.of(
                        new Part(type, field.getName().toString(), record.contains("@param " + field.getName())));
            }
            default -> Stream.empty();
        };
    }

    private static boolean isVisible(ModifiersTree modifiers, TreePath path) {
        Set<Modifier> flags = modifiers.getFlags();
        return flags.contains(Modifier.PUBLIC)
                || flags.contains(Modifier.PROTECTED)
                || (isIn(Tree.Kind.INTERFACE, path) && !flags.contains(Modifier.PRIVATE));
    }

    private static boolean isComponent(VariableTree field, TreePath path) {
        return isIn(Tree.Kind.RECORD, path) && !field.getModifiers().getFlags().contains(Modifier.STATIC);
    }

    private static boolean isIn(Tree.Kind kind, TreePath path) {
        return path.getParentPath().getLeaf().getKind() == kind;
    }
}
