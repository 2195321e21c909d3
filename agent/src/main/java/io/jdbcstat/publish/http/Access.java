package io.jdbcstat.publish.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Who may read which page. */
final class Access {
    private static final String BASIC = "Basic ";

    private final InetSocketAddress address;
    private final @Nullable String password;

    Access(InetSocketAddress address, @Nullable String password) {
        this.address = address;
        this.password = password;
    }

    /** Null if the request may go on. */
    @Nullable
    Response refusalOf(HttpRequest request) throws IOException {
        boolean loopback = address.getAddress().isLoopbackAddress();
        if (loopback && !namesLoopback(request.host())) {
            return Response.text(
                    HttpStatus.FORBIDDEN,
                    "jdbcstat listens on loopback and answers only to a Host of localhost or a loopback address."
                            + " To serve other names, start it with http=HOST:PORT.");
        }
        if (request.path().equals(Pages.METRICS)) {
            return null;
        }
        if (password != null) {
            return MessageDigest.isEqual(passwordIn(request.authorization()), password.getBytes(UTF_8))
                    ? null
                    : Response.text(HttpStatus.UNAUTHORIZED, "Give the agent's http_password, under any user name.");
        }
        return loopback
                ? null
                : Response.text(
                        HttpStatus.FORBIDDEN,
                        "Off loopback, jdbcstat serves only /metrics unless it has a password."
                                + " Start it with the variable JDBCSTAT_HTTP_PASSWORD, or the setting http_password.");
    }

    /** A web page can point its own name at 127.0.0.1, but its requests still carry that name. */
    private boolean namesLoopback(@Nullable String host) {
        return host == null
                || host.equalsIgnoreCase(address.getHostString())
                || host.matches("localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::|0:0:0:0:0:0:0:)1]");
    }

    /** As in RFC 7617; null if the header holds none. */
    private static byte @Nullable [] passwordIn(String authorization) {
        if (!authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return null;
        }
        try {
            String login = new String(
                    Base64.getDecoder()
                            .decode(authorization.substring(BASIC.length()).strip()),
                    UTF_8);
            int colon = login.indexOf(':');
            return colon < 0 ? null : login.substring(colon + 1).getBytes(UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }
}
