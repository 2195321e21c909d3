package io.jdbcstat.cli.server.postgres;

import io.jdbcstat.cli.server.ServerException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** Turns libpq's variables that protect a connection into properties of pgjdbc, which reads none of them. */
final class Protection {
    private static final String MODE = "sslmode";
    private static final String ROOT_CERTIFICATE = "sslrootcert";

    private static final Map<String, String> PROPERTIES = Map.of(
            "PGSSLMODE", MODE,
            "PGSSLROOTCERT", ROOT_CERTIFICATE,
            "PGSSLCERT", "sslcert",
            "PGSSLKEY", "sslkey",
            "PGSSLNEGOTIATION", "sslNegotiation",
            "PGCHANNELBINDING", "channelBinding",
            "PGGSSENCMODE", "gssEncMode",
            "PGKRBSRVNAME", "kerberosServerName",
            "PGREQUIREAUTH", "requireAuth");

    /** The driver has no property for these. */
    private static final List<String> UNSUPPORTED =
            List.of("PGSSLCRL", "PGSSLCRLDIR", "PGSSLCERTMODE", "PGSSLMINPROTOCOLVERSION");

    /** Values of those that ask for no more than Java does anyway. */
    private static final Set<String> MET_ANYWAY = Set.of("", "allow", "TLSv1", "TLSv1.1", "TLSv1.2");

    private Protection() {}

    /**
     * @param stated what the URL and its service say, which wins as it does in libpq
     * @throws ServerException if a variable asks for a check that cannot be made
     */
    static Map<String, String> of(Map<String, String> environment, Properties stated) throws ServerException {
        for (String variable : UNSUPPORTED) {
            if (!MET_ANYWAY.contains(environment.getOrDefault(variable, ""))) {
                throw new ServerException(variable + " asks for a check that the JDBC driver cannot make; unset it to"
                        + " connect without that check");
            }
        }
        Map<String, String> properties = new HashMap<>();
        PROPERTIES.forEach((variable, property) -> {
            String value = environment.getOrDefault(variable, "");
            if (!value.isEmpty()) {
                properties.put(property, value);
            }
        });
        if (environment.getOrDefault("PGREQUIRESSL", "").startsWith("1")) {
            properties.putIfAbsent(MODE, "require");
        }
        properties.keySet().removeAll(stated.stringPropertyNames());
        chooseRootCertificate(properties, environment, stated);
        // The driver obeys ssl=true only while there is no mode.
        if (stated.containsKey(MODE) || (stated.containsKey("ssl") && !"false".equals(stated.getProperty("ssl")))) {
            properties.remove(MODE);
        }
        return properties;
    }

    /** With a root certificate at hand, libpq's {@code require} verifies the server too. */
    private static void chooseRootCertificate(
            Map<String, String> properties, Map<String, String> environment, Properties stated) {
        Path usual = Path.of(environment.getOrDefault("HOME", ""), ".postgresql", "root.crt");
        if (!stated.containsKey(ROOT_CERTIFICATE) && usual.isAbsolute() && Files.exists(usual)) {
            properties.putIfAbsent(ROOT_CERTIFICATE, usual.toString());
        }
        String root = properties.getOrDefault(ROOT_CERTIFICATE, stated.getProperty(ROOT_CERTIFICATE, ""));
        if (root.equals("system")) {
            properties.put("sslfactory", DefaultJavaSSLFactory.class.getName());
            properties.put(MODE, "verify-full");
        } else if (!root.isEmpty() && Files.exists(Path.of(root))) {
            properties.replace(MODE, "require", "verify-ca");
        }
    }
}
