import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Answers each King of Bots line with a class's move. The arguments are the class's folder and its name. */
public class Play {
    public static void main(String[] arguments) throws Throwable {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.out;
        // What the bot prints is its log, and never its move.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        URL[] classPath = {Path.of(arguments[0]).toUri().toURL()};
        for (String line; (line = questions.readLine()) != null; ) {
            Files.writeString(Path.of("input.txt"), line + "\n");
            // King of Bots loads the class anew for each move, and bots count on their static fields being reset.
            try (URLClassLoader loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
                answers.println(move(loader.loadClass(arguments[1]), line));
                answers.flush();
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        }
    }

    static Object move(Class<?> type, String line) throws ReflectiveOperationException {
        if (Supplier.class.isAssignableFrom(type)) {
            return ((Supplier<?>) instance(type)).get();
        }
        Method method = nextMove(type);
        return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(type), line);
    }

    static Object instance(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    static Method nextMove(Class<?> type) throws NoSuchMethodException {
        try {
            Method method = type.getDeclaredMethod("nextMove", String.class);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException missing) {
            if (type.getSuperclass() == Object.class) {
                throw missing;
            }
            return nextMove(type.getSuperclass());
        }
    }
}
