import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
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
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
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
        JavaFileObject bot = source("Bot", Files.readString(Path.of("Bot.txt")));
        CompilationUnitTree unit = task("bot", List.of(bot)).parse().iterator().next();
        List<JavaFileObject> sources = new ArrayList<>(List.of(bot));
        missingInterface(unit).ifPresent(name -> sources.add(declareInterface(name)));
        JavacTask task = task("bot", sources);
        Optional<String> chosen = ElementFilter.typesIn(task.analyze()).stream()
                .filter(type -> isBot(type, task))
                .min(Comparator.comparing(type -> !type.getModifiers().contains(Modifier.PUBLIC)))
                .map(type -> type.getQualifiedName().toString());
        if (chosen.isEmpty()) {
            fail("it has no class with nextMove(String), and none that is a Supplier. Run a program that has a main"
                    + " of its own as kob:COMMAND");
        }
        task.generate();
        task("play", List.of(source("Play", Files.readString(Path.of("Play.java"))))).call();
        OUT.println(chosen.get());
    }

    static boolean isBot(TypeElement type, JavacTask task) {
        TypeElement supplier = task.getElements().getTypeElement("java.util.function.Supplier");
        boolean isSupplier = task.getTypes().isSubtype(type.asType(), task.getTypes().erasure(supplier.asType()));
        boolean hasNextMove = task.getElements().getAllMembers(type).stream()
                .anyMatch(member -> member.toString().equals("nextMove(java.lang.String)"));
        return !type.getModifiers().contains(Modifier.ABSTRACT) && (isSupplier || hasNextMove);
    }

    /** The full name of the site's interface, if the file uses it and does not declare it. */
    static Optional<String> missingInterface(CompilationUnitTree unit) {
        if (classes(unit).anyMatch(type -> type.getSimpleName().contentEquals(SITE_INTERFACE))) {
            return Optional.empty();
        }
        Stream<Tree> imported = unit.getImports().stream().map(line -> line.getQualifiedIdentifier());
        Stream<Tree> implemented = classes(unit).flatMap(type -> type.getImplementsClause().stream());
        // A package that is imported whole, and is not Java's own, can only be the site's.
        String unqualified = unit.getImports().stream()
                .filter(line -> !line.isStatic())
                .map(line -> line.getQualifiedIdentifier().toString())
                .filter(name -> name.endsWith(".*") && !name.startsWith("java"))
                .map(name -> name.replace("*", SITE_INTERFACE))
                .findFirst()
                .orElse(unit.getPackageName() == null ? SITE_INTERFACE : unit.getPackageName() + "." + SITE_INTERFACE);
        return Stream.concat(imported, implemented)
                .map(Tree::toString)
                .map(name -> name.equals(SITE_INTERFACE) ? unqualified : name)
                .filter(name -> ("." + name).endsWith("." + SITE_INTERFACE))
                .findFirst();
    }

    static JavaFileObject declareInterface(String name) {
        String header = name.contains(".") ? "package " + name.substring(0, name.lastIndexOf('.')) + ";" : "";
        String body = "public interface " + SITE_INTERFACE + " { Integer nextMove(String input); }";
        return source(SITE_INTERFACE, header + body);
    }

    static Stream<ClassTree> classes(CompilationUnitTree unit) {
        return unit.getTypeDecls().stream().filter(ClassTree.class::isInstance).map(ClassTree.class::cast);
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
    static JavaFileObject source(String file, String text) {
        return new SimpleJavaFileObject(URI.create("source:///" + file + ".java"), JavaFileObject.Kind.SOURCE) {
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
