package io.jdbcstat.stack;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Code that a developer does not change, by the beginnings of class names. Pools and wrappers are in {@link Wrappers}. */
final class Libraries {
    private static final List<String> RUNTIMES =
            words("java. javax. jdk. sun. com.sun. kotlin. kotlinx. scala. groovy. clojure. org.codehaus.groovy."
                    + " org.apache.groovy.");

    private static final List<String> DRIVERS = words("""
            org.postgresql. com.mysql. org.mariadb. oracle.jdbc. com.microsoft.sqlserver. com.ibm.db2. org.h2.
            org.hsqldb. org.apache.derby. org.sqlite.
            """);

    private static final List<String> FRAMEWORKS = words("""
            jakarta. org.hibernate. org.eclipse.persistence. org.apache.openjpa. org.datanucleus. io.ebean.
            io.ebeaninternal. org.jooq. org.jdbi. org.apache.ibatis. org.mybatis. com.baomidou. com.querydsl.
            org.jetbrains.exposed. slick. scalikejdbc. doobie. next.jdbc org.apache.commons. liquibase. org.flywaydb.
            com.arjuna. io.narayana. org.springframework. org.aspectj. com.google.inject. io.quarkus. io.smallrye.
            io.micronaut. org.jboss. org.wildfly. org.glassfish. org.apache.cxf. org.apache.catalina. org.apache.coyote.
            org.apache.tomcat. org.apache.jasper. org.eclipse.jetty. io.undertow. io.vertx. io.netty. reactor.
            io.reactivex. com.fasterxml.jackson. tools.jackson. com.google.gson. org.eclipse.yasson. org.thymeleaf.
            com.linecorp.armeria. io.grpc. graphql. org.dataloader. io.javalin. io.ktor.
            freemarker. org.attoparser. org.unbescape. com.google.common. com.github.benmanes.caffeine. org.infinispan.
            org.ehcache. org.quartz. org.apache.kafka. com.rabbitmq. org.apache.activemq. io.github.resilience4j.
            io.micrometer. io.opentelemetry. net.bytebuddy. org.junit. junit. org.testng. org.mockito. org.assertj.
            org.apache.maven.surefire. org.gradle. worker.org.gradle. com.intellij. org.spockframework. spock.
            io.cucumber. net.jqwik. io.kotest. org.awaitility. org.dbunit. com.mybatisflex. tk.mybatis.
            com.github.pagehelper. com.blazebit. org.seasar.doma. org.sql2o. org.grails.
            """);

    /** Applications that live in a framework's package. */
    private static final List<String> EXAMPLES = words("org.springframework.samples. org.jboss.as.quickstarts.");

    /** Parts of the names of generated proxies. Two dollar signs alone also mark Scala's and Kotlin's closures. */
    private static final List<String> GENERATED = words("""
            $$EnhancerBy $$SpringCGLIB $$FastClassBy $$Lambda _$$_ $$function$$ $$OSGi $HibernateProxy $Proxy
            $ByteBuddy$ $MockitoMock$ _ClientProxy _Subclass $quarkusrestinvoker$ $quarkusjacksonserializer
            """);

    private static final List<String> SUBCLASSES =
            words("$$EnhancerBy $$SpringCGLIB _Subclass _ClientProxy $HibernateProxy");

    private Libraries() {}

    static boolean isRuntimeOrDriver(String className) {
        return Wrappers.startsWithAny(className, RUNTIMES) || Wrappers.startsWithAny(className, DRIVERS);
    }

    static boolean contains(String className) {
        for (String mark : GENERATED) {
            if (className.contains(mark)) {
                return true;
            }
        }
        return isRuntimeOrDriver(className)
                || Wrappers.startsWithAny(className, Wrappers.POOLS)
                || Wrappers.startsWithAny(className, Wrappers.LAYERS)
                || (Wrappers.startsWithAny(className, FRAMEWORKS) && !Wrappers.startsWithAny(className, EXAMPLES));
    }

    /** The application's class that a generated subclass stands for; null for any other class. */
    static @Nullable String classBehindProxy(String className) {
        for (String mark : SUBCLASSES) {
            int at = className.indexOf(mark);
            if (at > 0 && !contains(className.substring(0, at))) {
                return className.substring(0, at);
            }
        }
        return null;
    }

    /** The first two parts of its package, which tell one library from another. */
    static String nameOf(String className) {
        int second = className.indexOf('.', className.indexOf('.') + 1);
        return second < 0 ? className : className.substring(0, second);
    }

    private static List<String> words(String text) {
        return List.of(text.strip().replace('\n', ' ').split(" ", -1));
    }
}
