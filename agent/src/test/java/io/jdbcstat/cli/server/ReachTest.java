package io.jdbcstat.cli.server;

import static io.jdbcstat.cli.server.Fixtures.application;
import static io.jdbcstat.cli.server.Fixtures.backend;
import static io.jdbcstat.cli.server.Fixtures.connection;
import static io.jdbcstat.cli.server.Fixtures.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReachTest {
    private static final String OWN = "postgresql://localhost:5432/shop";
    private static final String ELSEWHERE = "postgresql://db:5432/shop";

    private final Reach reach = new Reach(OWN, List.of());

    @ParameterizedTest
    @ValueSource(
            strings = {
                OWN,
                "postgresql://127.0.0.1:5432/shop",
                "postgresql://[::1]:5432/shop",
                "postgresql://standby:5432,LocalHost:5432/shop"
            })
    void theSameAddressAndNameAreReached(String db) throws ServerException {
        assertThat(reach.in(application(connection(db, 1)), server())).containsExactly(db);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql://localhost:5432/billing", "mysql://localhost:5432/shop", "h2:mem:shop"})
    void anotherDatabaseIsNotEvenIfItsIdsAgree(String db) {
        assertThatThrownBy(() -> reach.in(application(connection(db, 1)), server(backend(1))))
                .hasMessageContainingAll("does not use " + OWN, db);
    }

    @Test
    void anotherAddressIsProvenByAllOfItsIdsAndThenRemembered() throws ServerException {
        var both = application(connection(ELSEWHERE, 1), connection(ELSEWHERE, 2));

        assertThatThrownBy(() -> reach.in(both, server(backend(1))))
                .hasMessageContainingAll("pooler", "--server-db " + ELSEWHERE);
        assertThat(reach.in(both, server(backend(1), backend(2)))).containsExactly(ELSEWHERE);
        assertThat(reach.in(both, server())).containsExactly(ELSEWHERE);
    }

    @Test
    void aReplicaWithTheSameIdsIsNotTakenForThePrimary() throws ServerException {
        var primaryAndReplica = application(connection(OWN, 1), connection(ELSEWHERE, 1));
        var twoOthers = application(connection("postgresql://replica:5432/shop", 1), connection(ELSEWHERE, 1));

        assertThat(reach.in(primaryAndReplica, server(backend(1)))).containsExactly(OWN);
        assertThatThrownBy(() -> reach.in(twoOthers, server(backend(1)))).hasMessageContaining("--server-db");
    }

    @Test
    void theUserCanSayThatItIsTheSame() throws ServerException {
        assertThat(new Reach(OWN, List.of(ELSEWHERE)).in(application(connection(ELSEWHERE, 1)), server()))
                .containsExactly(ELSEWHERE);
    }
}
