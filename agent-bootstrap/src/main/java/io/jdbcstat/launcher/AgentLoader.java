package io.jdbcstat.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** Loads the agent and its libraries from {@code inst/} in our jar, where no other loader looks. */
final class AgentLoader extends ClassLoader implements Iterable<String> {
    static {
        registerAsParallelCapable();
    }

    private static final String FOLDER = "inst/";

    private final File file;
    private final JarFile jar;
    private final ProtectionDomain domain;

    /** Typed as the JDK's class, so that verifying a launcher on an older Java does not load this one. */
    static ClassLoader ofOurJar() throws IOException, URISyntaxException {
        URL self = Objects.requireNonNull(AgentLoader.class.getResource("AgentLoader.class"));
        File jar = new File(
                ((JarURLConnection) self.openConnection()).getJarFileURL().toURI());
        return new AgentLoader(jar, AgentLoader.class.getProtectionDomain());
    }

    private AgentLoader(File file, ProtectionDomain domain) throws IOException {
        super("jdbcstat", getPlatformClassLoader());
        this.file = file;
        this.jar = new JarFile(file, false);
        this.domain = domain;
        Attributes manifest = jar.getManifest().getMainAttributes();
        String release = manifest.getValue("Implementation-Version");
        String build = release + " (commit " + manifest.getValue("Implementation-Commit") + ")";
        for (String name : List.of("io.jdbcstat.common", "io.jdbcstat.cli")) {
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
            try (InputStream in = jar.getInputStream(entry)) {
                byte[] bytes = in.readNBytes((int) entry.getSize());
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
                    : URI.create("jar:" + file.toURI() + "!/" + entry.getName()).toURL();
        } catch (MalformedURLException e) {
            return null;
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL url = findResource(name);
        return Collections.enumeration(url == null ? List.of() : List.of(url));
    }

    /** The names of the classes here. The agent cannot name this class, so it asks through an interface of the JDK. */
    @Override
    public Iterator<String> iterator() {
        List<String> names = new ArrayList<>();
        for (ZipEntry entry : Collections.list(jar.entries())) {
            String name = entry.getName();
            if (name.endsWith(".classdata")) {
                names.add(name.substring(FOLDER.length(), name.lastIndexOf('.')).replace('/', '.'));
            }
        }
        return names.iterator();
    }

    private @Nullable ZipEntry entry(String resource) {
        return jar.getEntry(resource.endsWith(".class") ? FOLDER + resource + "data" : FOLDER + resource);
    }
}
