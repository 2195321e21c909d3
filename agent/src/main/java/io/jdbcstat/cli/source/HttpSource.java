package io.jdbcstat.cli.source;

import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.format.BadSnapshotException;
import io.jdbcstat.stats.format.SnapshotJson;
import io.jdbcstat.stats.migration.Migration;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.zip.GZIPInputStream;

/** An agent's listener, read with nothing but {@code java.base}. */
final class HttpSource implements Source {
    private static final int CONNECT_TIMEOUT_MS = 10_000;
    private static final int READ_TIMEOUT_MS = 30_000;
    private static final int MAX_PORT = 65_535;
    private static final String ROUTE = "/snapshot.json";
    private static final String CURE = "; check that the agent runs with http=PORT, and that this is its address";

    private final URI address;

    HttpSource(String name) {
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
        try {
            HttpURLConnection request = (HttpURLConnection) address.toURL().openConnection();
            request.setConnectTimeout(CONNECT_TIMEOUT_MS);
            request.setReadTimeout(READ_TIMEOUT_MS);
            request.setInstanceFollowRedirects(false);
            request.setRequestProperty("Accept-Encoding", "gzip");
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

    private Snapshot read(HttpURLConnection request) throws IOException {
        int status = request.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK) {
            throw new SourceException(address + " answered " + status + " " + request.getResponseMessage()
                    + (status == HttpURLConnection.HTTP_UNAVAILABLE ? "; try again in a moment" : CURE));
        }
        try (InputStream body = request.getInputStream();
                InputStream json = "gzip".equals(request.getContentEncoding()) ? new GZIPInputStream(body) : body) {
            Snapshot snapshot = SnapshotJson.read(json);
            if (!address.getRawPath().endsWith(ROUTE)) {
                // A stored file on some web server.
                return Migration.of(snapshot);
            }
            SourceException.requireThisRelease(address, snapshot.info().agentVersion());
            return snapshot;
        }
    }
}
