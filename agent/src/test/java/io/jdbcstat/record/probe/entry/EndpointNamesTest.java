package io.jdbcstat.record.probe.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.event.Endpoint;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointNamesTest {
    /** Makes a new endpoint each time, so the same object shows that the cache answered. */
    private final EndpointNames names = new EndpointNames(Endpoint::new);

    @Test
    void unknownVerbsShareOneName() {
        Endpoint other = names.ofRoute("PROPFIND", "/files");

        assertThat(other.name).isEqualTo("OTHER /files");
        assertThat(names.ofRoute("get", "/files")).isSameAs(other);
        assertThat(names.ofRoute(null, "/files")).isSameAs(other);
    }

    @Test
    void moreRoutesThanTheCacheHoldsKeepTheirNames() {
        for (int i = 0; i < 20_000; i++) {
            String verb = i % 2 == 0 ? "GET" : "POST";
            String route = "/route" + i / 2 % 5000;
            assertThat(names.ofRoute(verb, route).name).isEqualTo(verb + " " + route);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "$$SpringCGLIB$$0", "$$$view1", "$Proxy$_$$_WeldSubclass", "_Subclass", "_ClientProxy"})
    void aGeneratedSubclassHasTheNameOfItsOriginal(String suffix) {
        assertThat(names.ofHandler("GET", "com.acme.Shop$Cart" + suffix, "show").name)
                .isEqualTo("GET com.acme.Shop$Cart#show");
    }

    @Test
    void aJdkProxyHasTheNameOfItsInterface() throws NoSuchMethodException {
        Object proxy = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);

        assertThat(names.ofMethod("job", proxy.getClass(), Runnable.class.getMethod("run")))
                .extracting("kind", "name")
                .containsExactly("job", "java.lang.Runnable#run");
    }
}
