import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles Bot.txt into bot/ and Play.java into play/, all in the working folder, and prints the name of the bot's
 * class. If it cannot, it says why on standard error and exits with 1.
 */
public class Compile {
    /** Each King of Bots site declares this for its bots, in a package of its own. */
    static final String SITE_INTERFACE = "BotInterface";
    static final PrintStream OUT = new PrintStream(System.out, true, java.nio.charset.StandardCharsets.UTF_8);
    static final PrintStream ERR = new PrintStream(System.err, true, java.nio.charset.StandardCharsets.UTF_8);

    public static void main(String[] arguments) throws IOException {
        JavaFileObject bot = source(Files.readString(Path.of("Bot.txt")));
        CompilationUnitTree unit = task("bot", List.of(bot)).parse().iterator().next();
        List<JavaFileObject> sources = new ArrayList<>(List.of(bot));
        missingInterface(unit).ifPresent(name -> sources.add(declareInterface(name)));
        task("bot", sources).call();
        task("play", List.of(source(Files.readString(Path.of("Play.java"))))).call();

        Optional<ClassTree> chosen = classes(unit)
                .filter(Compile::mayBeBot)
                .min(Comparator.comparing(type -> !type.getModifiers().getFlags().contains(Modifier.PUBLIC)));
        if (chosen.isEmpty()) {
            fail("it has no class with nextMove(String), and none that is a Supplier. Run a program that has a main"
                    + " of its own as kob:COMMAND");
        }
        OUT.println(inPackageOf(unit, chosen.get().getSimpleName().toString()));
    }

    static boolean mayBeBot(ClassTree type) {
        boolean isSupplier = type.getImplementsClause().stream().anyMatch(name -> name.toString().contains("Supplier"));
        boolean hasNextMove = type.getMembers().stream()
                .anyMatch(member -> member instanceof MethodTree
                        && ((MethodTree) member).getName().contentEquals("nextMove"));
        boolean isConcrete =
                type.getKind() == Tree.Kind.CLASS && !type.getModifiers().getFlags().contains(Modifier.ABSTRACT);
        return isConcrete && (isSupplier || hasNextMove || type.getExtendsClause() != null);
    }

    /** The full name of the site's interface, if the file uses it and does not declare it. */
    static Optional<String> missingInterface(CompilationUnitTree unit) {
        if (classes(unit).anyMatch(type -> type.getSimpleName().contentEquals(SITE_INTERFACE))) {
            return Optional.empty();
        }
        Stream<Tree> imported = unit.getImports().stream().map(line -> line.getQualifiedIdentifier());
        Stream<Tree> implemented = classes(unit).flatMap(type -> type.getImplementsClause().stream());
        return Stream.concat(imported, implemented)
                .map(Tree::toString)
                .map(name -> name.equals(SITE_INTERFACE) ? inPackageOf(unit, name) : name)
                .filter(name -> ("." + name).endsWith("." + SITE_INTERFACE))
                .findFirst();
    }

    static JavaFileObject declareInterface(String name) {
        String header = name.contains(".") ? "package " + name.substring(0, name.lastIndexOf('.')) + ";" : "";
        return source(header + "public interface " + SITE_INTERFACE + " { Integer nextMove(String input); }");
    }

    static Stream<ClassTree> classes(CompilationUnitTree unit) {
        return unit.getTypeDecls().stream().filter(ClassTree.class::isInstance).map(ClassTree.class::cast);
    }

    static String inPackageOf(CompilationUnitTree unit, String name) {
        return unit.getPackageName() == null ? name : unit.getPackageName() + "." + name;
    }

    /** A task that ends the program at its first error. */
    static JavacTask task(String folder, List<JavaFileObject> sources) throws IOException {
        Files.createDirectories(Path.of(folder));
        DiagnosticListener<JavaFileObject> listener = report -> {
            if (report.getKind() == Diagnostic.Kind.ERROR) {
                fail("line " + report.getLineNumber() + ": " + report.getMessage(null));
            }
        };
        List<String> options = List.of("-d", folder, "-classpath", folder, "-g", "-proc:none");
        return (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, listener, options, null, sources);
    }

    /** A source whose public class may have any name, since a file is often renamed when it is handed in. */
    static JavaFileObject source(String text) {
        URI name = URI.create("source:///" + Integer.toHexString(text.hashCode()) + "/Bot.java");
        return new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }

            @Override
            public boolean isNameCompatible(String simpleName, JavaFileObject.Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
    }

    static void fail(String cause) {
        ERR.println(cause);
        System.exit(1);
    }
}
