package io.jdbcstat.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntermediariesTest {
    private static final String MYBATIS = "org.apache.ibatis.session.defaults.DefaultSqlSession.selectList ";

    /** Stacks are innermost first. */
    @ParameterizedTest
    @CsvSource({
        "io.ebean.Loader.load a.Pet._ebean_get_name a.Pet.getName a.Page.show, a.Page.show",
        "org.eclipse.persistence.V.get a.Pet._persistence_get_owner a.Pet.getOwner a.Page.show, a.Page.show",
        "org.hibernate.I.read a.Pet.$$_hibernate_read_tame a.Pet.isTame a.Page.show, a.Page.show",
        "org.apache.openjpa.S.load a.Pet.pcGetname a.Pet.getName a.Page.show, a.Page.show",
        "io.ebean.Loader.load a.Pet._ebean_get_visits a.Pet.getTotal a.Page.show, a.Pet.getTotal",
        "io.ebean.Loader.load a.Pet._ebean_get_name a.Page.getName a.Main.run, a.Page.getName",
        MYBATIS + "a.DbSqlSession.selectList a.DbSqlSession.select a.Jobs.due a.Main.run, a.Jobs.due",
        MYBATIS
                + "a.DbSqlSession.lambda$0 a.Faults.wrap a.DbSqlSession.select a.DbEntityManager.all a.Jobs.due, a.Jobs.due",
        MYBATIS + "a.EngineSession.list a.Jobs.due, a.Jobs.due",
        MYBATIS + "a.JobDao.due a.Jobs.due, a.JobDao.due",
        MYBATIS + "a.DbSqlSession.selectList, a.DbSqlSession.selectList",
        "org.h2.Statement.execute a.UserSession.load a.Page.show, a.UserSession.load",
        "org.h2.Statement.execute a.Listener.audit a.DbSqlSession.flush a.Page.show, a.Listener.audit"
    })
    void theSiteIsTheLineToChange(String stack, String site) {
        StackTraceElement[] frames = Stream.of(stack.split(" "))
                .map(frame -> new StackTraceElement(
                        frame.substring(0, frame.lastIndexOf('.')),
                        frame.substring(frame.lastIndexOf('.') + 1),
                        "A.java",
                        1))
                .toArray(StackTraceElement[]::new);

        assertThat(new Frames(name -> false, List.of()).pathOf(frames)).first().isEqualTo(site + "(A.java:1)");
    }
}
