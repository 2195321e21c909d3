package io.jdbcstat.it.entry;

import io.jdbcstat.testbed.Database;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** A client of a server on loopback. */
public final class Http {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int port;

    public Http(int port) {
        this.port = port;
    }

    /** Sends a line such as {@code GET /books}. */
    public String send(int status, String line) throws IOException, InterruptedException {
        return send(status, line, "");
    }

    /** @param headers names and values in turn */
    String send(int status, String line, String body, String... headers) throws IOException, InterruptedException {
        String[] parts = line.split(" ", -1);
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://" + Database.HOST + ":" + port + parts[1]))
                .method(parts[0], HttpRequest.BodyPublishers.ofString(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != status) {
            throw new AssertionError(line + " gave " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }
}
