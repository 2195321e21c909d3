package io.jdbcstat.launcher;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** Loads the agent and its libraries from {@code inst/} in our jar, where no other loader looks. */
final class AgentLoader extends ClassLoader implements Iterable<String> {
    static {
        registerAsParallelCapable();
    }

    private static final String FOLDER = "inst/";

    private final AgentJar jar;
    private final ProtectionDomain domain = AgentLoader.class.getProtectionDomain();

    /** Where to look, in order. Only {@code jdbcstat-java8.jar} has classes for several Javas. */
    private final List<String> folders = new ArrayList<>();

    static ClassLoader forAgent(AgentJar jar) throws IOException {
        return AgentJar.JAVA == 8 ? new AgentLoader(jar, null) : new AgentLoader(jar);
    }

    /** Java 8 keeps the attach API in a jar of its own, which a JRE lacks. */
    static ClassLoader forCommands(AgentJar jar) throws IOException {
        if (AgentJar.JAVA > 8) {
            return new AgentLoader(jar);
        }
        File tools = new File(System.getProperty("java.home"), "../lib/tools.jar");
        return new AgentLoader(jar, new URLClassLoader(new URL[] {tools.toURI().toURL()}, null));
    }

    private AgentLoader(AgentJar jar) throws IOException {
        super("jdbcstat", getPlatformClassLoader());
        this.jar = jar;
        setUp();
    }

    /** For Java 8, whose loaders have no names. */
    private AgentLoader(AgentJar jar, @Nullable ClassLoader parent) throws IOException {
        super(parent);
        this.jar = jar;
        setUp();
    }

    private void setUp() throws IOException {
        for (int java : new int[] {17, 11}) {
            if (jar.isLowered() && AgentJar.JAVA >= java) {
                folders.add("META-INF/versions/" + java + "/" + FOLDER);
            }
        }
        folders.add(FOLDER);
        String release = jar.attribute("Implementation-Version");
        String build = release + " (commit " + jar.attribute("Implementation-Commit") + ")";
        for (String name : new String[] {"io.jdbcstat.common", "io.jdbcstat.cli"}) {
            definePackage(name, "jdbcstat", release, null, "jdbcstat", build, null, null);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // Ours first: asking the parent costs an exception for each class, and would find a library on the boot path.
        ZipEntry entry = name.startsWith("java.") ? null : entry(name.replace('.', '/') + ".class");
        if (entry == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
                byte[] bytes = new byte[(int) entry.getSize()];
                in.readFully(bytes);
                return defineClass(name, bytes, 0, bytes.length, domain);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    /** Reads through the open jar, which still works after the file was moved or replaced. */
    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ZipEntry entry = entry(name);
        try {
            return entry == null ? super.getResourceAsStream(name) : jar.getInputStream(entry);
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    protected @Nullable URL findResource(String name) {
        ZipEntry entry = entry(name);
        try {
            return entry == null
                    ? null
                    : URI.create("jar:" + new File(jar.getName()).toURI() + "!/" + entry.getName())
                            .toURL();
        } catch (MalformedURLException e) {
            return null;
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL url = findResource(name);
        return Collections.enumeration(url == null ? Collections.emptyList() : Collections.singletonList(url));
    }

    /** The names of the classes here. The agent cannot name this class, so it asks through an interface of the JDK. */
    @Override
    public Iterator<String> iterator() {
        List<String> names = new ArrayList<>();
        for (ZipEntry entry : Collections.list(jar.entries())) {
            String name = entry.getName();
            if (name.startsWith(FOLDER) && name.endsWith(".classdata")) {
                names.add(name.substring(FOLDER.length(), name.lastIndexOf('.')).replace('/', '.'));
            }
        }
        return names.iterator();
    }

    private @Nullable ZipEntry entry(String resource) {
        String name = resource.endsWith(".class") ? resource + "data" : resource;
        for (String folder : folders) {
            ZipEntry entry = jar.getEntry(folder + name);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }
}
