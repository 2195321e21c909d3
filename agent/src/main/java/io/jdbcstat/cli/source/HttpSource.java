package io.jdbcstat.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.format.BadSnapshotException;
import io.jdbcstat.stats.format.SnapshotJson;
import io.jdbcstat.stats.migration.Migration;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** An agent's listener, read with nothing but {@code java.base}. */
final class HttpSource implements Source {
    private static final int CONNECT_TIMEOUT_MS = 10_000;
    private static final int READ_TIMEOUT_MS = 30_000;
    private static final int MAX_PORT = 65_535;
    private static final String ROUTE = "/snapshot.json";
    private static final String PASSWORD = "JDBCSTAT_HTTP_PASSWORD";
    private static final String CURE = "; check that the agent runs with http=PORT, and that this is its address";

    private final URI address;
    private final @Nullable String password;

    HttpSource(String name) {
        if (name.matches("(?s)[^/]*//[^/]*@.*")) {
            throw new SourceException("an address takes no login, which others could read; set " + PASSWORD);
        }
        try {
            password = Settings.httpPasswordOf(Objects.requireNonNullElse(System.getenv(PASSWORD), ""));
        } catch (IllegalArgumentException e) {
            throw new SourceException(PASSWORD + ": " + e.getMessage(), e);
        }
        try {
            URI given = new URI(name);
            if (given.getHost() == null || given.getPort() > MAX_PORT) {
                throw new URISyntaxException(name, "no valid host and port");
            }
            // Any of the agent's routes will do, also below a proxy's prefix.
            String path = given.getRawPath();
            address = path.endsWith(".json") ? given : given.resolve(path.replaceFirst("(/metrics)?/?$", "") + ROUTE);
        } catch (URISyntaxException e) {
            throw new SourceException(name + " is no address: " + e.getReason() + "; write http://HOST:PORT", e);
        }
    }

    @Override
    public Snapshot snapshot() {
        return read(address);
    }

    @Override
    public Snapshot period(Span span) {
        return isAgent()
                ? read(URI.create(address + "?from=" + span.from() + "&to=" + span.to()))
                : Source.super.period(span);
    }

    @Override
    public Snapshot withHistory() {
        return isAgent() ? read(URI.create(address + "?history=day")) : snapshot();
    }

    /** False for a stored file on some web server. */
    private boolean isAgent() {
        return address.getRawPath().endsWith(ROUTE) && address.getRawQuery() == null;
    }

    private Snapshot read(URI page) {
        try {
            HttpURLConnection request = (HttpURLConnection) page.toURL().openConnection();
            request.setConnectTimeout(CONNECT_TIMEOUT_MS);
            request.setReadTimeout(READ_TIMEOUT_MS);
            request.setInstanceFollowRedirects(false);
            request.setRequestProperty("Accept-Encoding", "gzip");
            if (password != null) {
                byte[] login = ("jdbcstat:" + password).getBytes(UTF_8);
                request.setRequestProperty(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
            }
            try {
                return read(request);
            } finally {
                request.disconnect();
            }
        } catch (BadSnapshotException e) {
            throw new SourceException(address + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new SourceException("cannot read " + address + ": " + SourceException.reason(e) + CURE, e);
        }
    }

    private String cureFor(int status) {
        return switch (status) {
            case HttpURLConnection.HTTP_UNAVAILABLE -> "; try again in a moment";
            case HttpURLConnection.HTTP_UNAUTHORIZED ->
                password == null
                        ? "; set " + PASSWORD + " to the agent's password"
                        : "; " + PASSWORD + " is not the agent's password";
            case HttpURLConnection.HTTP_FORBIDDEN ->
                "; an agent off loopback needs a password, so set " + PASSWORD
                        + " for it and for this command; one on loopback answers only to localhost";
            default -> CURE;
        };
    }

    private Snapshot read(HttpURLConnection request) throws IOException {
        int status = request.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK) {
            throw new SourceException(
                    address + " answered " + status + " " + request.getResponseMessage() + cureFor(status));
        }
        try (InputStream body = request.getInputStream();
                InputStream json = "gzip".equals(request.getContentEncoding()) ? new GZIPInputStream(body) : body) {
            Snapshot snapshot = SnapshotJson.read(json);
            if (!address.getRawPath().endsWith(ROUTE)) {

                return Migration.of(snapshot);
            }
            SourceException.requireThisRelease(address, snapshot.info().agentVersion());
            return snapshot;
        }
    }
}
