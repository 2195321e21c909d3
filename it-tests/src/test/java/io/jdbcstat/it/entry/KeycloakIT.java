package io.jdbcstat.it.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Outcome;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.it.server.Release;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.Keycloak;
import io.jdbcstat.testbed.Ports;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("wide")
class KeycloakIT {
    private static final Duration START = Duration.ofMinutes(20);
    private static final String ADMIN = " org.keycloak.services.resources.admin.";
    private static final String CREATE_USER = "POST" + ADMIN + "UsersResource#createUser";
    private static final String CREATE_GROUP = "POST" + ADMIN + "GroupsResource#addTopLevelGroup";
    private static final int CREATED = 25;
    private static final int ROUNDS = 10;

    private final int port = Ports.free();
    private final Http http = new Http(port);
    private String token = "";

    @Test
    void endpointsCountWhatTheTrafficImplies() throws Exception {
        Database database = Release.DEBIAN.newDatabase();
        Outcome outcome;
        try (Running keycloak = Fork.java(Keycloak.arguments(database, port).toArray())
                .flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g")
                .agent()
                .start()) {
            await().atMost(START)
                    .until(() -> !keycloak.isAlive() || keycloak.stdout().contains("Listening on"));
            visit();
            outcome = keycloak.terminate();
        }

        Dump dump = outcome.snapshot();
        Endpoints endpoints = new Endpoints(dump);
        assertThat(endpoints.all())
                .filteredOn(endpoint -> endpoint.text("kind").equals("http"))
                .allMatch(endpoint -> endpoint.is("exact"))
                .map(endpoint -> tuple(endpoint.text("name"), (int) endpoint.count("requests")))
                .containsExactlyInAnyOrder(
                        tuple(
                                "POST org.keycloak.protocol.oidc.endpoints.TokenEndpoint#processGrantRequest",
                                2 + ROUNDS),
                        tuple("PUT" + ADMIN + "RealmAdminResource#updateRealm", 1),
                        tuple(CREATE_USER, CREATED),
                        tuple(CREATE_GROUP, CREATED),
                        tuple("GET" + ADMIN + "UsersResource#getUsers", ROUNDS),
                        tuple("GET" + ADMIN + "GroupsResource#getGroups", ROUNDS),
                        tuple("GET" + ADMIN + "ClientsResource#getClients", ROUNDS),
                        // Refused by a locator.
                        tuple("GET /*", ROUNDS));
        assertThat(endpoints.calls(CREATE_USER, "insert into USER_ENTITY")).isEqualTo(CREATED);
        assertThat(endpoints.calls(CREATE_GROUP, "insert into KEYCLOAK_GROUP")).isEqualTo(CREATED);
        assertThat(dump.root().list("endpoints").stream()
                        .flatMap(endpoint -> endpoint.list("by_statement").stream())
                        .mapToLong(Entry::calls)
                        .sum())
                .isEqualTo(dump.totalCalls());
        assertThat(shareOfTimeMatchedOnTheServer(database, outcome)).isGreaterThan(0.95);
    }

    private static double shareOfTimeMatchedOnTheServer(Database database, Outcome keycloak) {
        Fork dump = Release.cli(database, "dump", keycloak.directory().resolve("exit.json"), "--format", "json");
        double all = 0;
        double matched = 0;
        for (Entry row : Dump.parse(dump.run().successfully().stdout()).rows()) {
            all += row.number("total_exec_time");
            matched += row.isNull("server") ? 0 : row.number("total_exec_time");
        }
        return matched / all;
    }

    private void visit() throws IOException, InterruptedException {
        logIn();
        // A token lasts a minute by default, which a slow machine may need for the traffic.
        admin(204, "PUT", "", "{\"accessTokenLifespan\": 3600}");
        logIn();
        for (int i = 0; i < CREATED; i++) {
            admin(201, "POST", "/groups", "{\"name\": \"secret" + i + "\"}");
            admin(201, "POST", "/users", "{\"username\": \"secret" + i + "\", \"groups\": [\"secret" + i + "\"]}");
        }
        for (int round = 0; round < ROUNDS; round++) {
            logIn();
            admin(200, "GET", "/users?briefRepresentation=false", "");
            admin(200, "GET", "/groups?briefRepresentation=false", "");
            admin(200, "GET", "/clients", "");
            admin(404, "GET", "/users/secret" + round, "");
        }
    }

    private void logIn() throws IOException, InterruptedException {
        String answer = http.send(
                200,
                "POST /realms/master/protocol/openid-connect/token",
                "grant_type=password&client_id=admin-cli&username=" + Keycloak.ADMIN + "&password=" + Database.PASSWORD,
                "Content-Type",
                "application/x-www-form-urlencoded");
        token = new ObjectMapper().readTree(answer).get("access_token").asText();
    }

    private void admin(int status, String verb, String path, String json) throws IOException, InterruptedException {
        String line = verb + " /admin/realms/master" + path;
        http.send(status, line, json, "Authorization", "Bearer " + token, "Content-Type", "application/json");
    }
}
