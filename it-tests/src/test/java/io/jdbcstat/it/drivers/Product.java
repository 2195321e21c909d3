package io.jdbcstat.it.drivers;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Libraries;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.MavenArtifacts;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A driver, in one release and configuration. */
enum Product {
    PGJDBC("postgresql", "org.postgresql.ds.PGSimpleDataSource", "postgresql", ""),
    PGJDBC_REWRITING(PGJDBC, "&reWriteBatchedInserts=true&prepareThreshold=1&autosave=always"),
    PGJDBC_OLD("org.postgresql:postgresql:9.4.1212", PGJDBC.dataSource, "postgresql", ""),
    MYSQL("mysql-connector-j", "com.mysql.cj.jdbc.MysqlDataSource", "mysql", ""),
    MYSQL_CACHING(MYSQL, "&useServerPrepStmts=true&cachePrepStmts=true&rewriteBatchedStatements=true"),
    MYSQL_BALANCING(MYSQL.artifact, MYSQL.dataSource, "mysql:loadbalance", ""),
    MYSQL_OLD(
            "mysql:mysql-connector-java:5.1.49",
            "com.mysql.jdbc.jdbc2.optional.MysqlDataSource",
            "mysql",
            "&useSSL=false"),
    MARIADB("mariadb-java-client", "org.mariadb.jdbc.MariaDbDataSource", "mariadb", ""),
    MARIADB_CACHING(MARIADB, "&useServerPrepStmts=true&cachePrepStmts=true&useBulkStmts=true"),
    H2("h2", "org.h2.jdbcx.JdbcDataSource", "h2:mem:shop", ";DB_CLOSE_DELAY=-1"),
    H2_OLD("com.h2database:h2:1.4.200", H2.dataSource, H2.address, H2.options),
    SQLITE("sqlite-jdbc", "org.sqlite.SQLiteDataSource", "sqlite:shop.db", "?synchronous=off"),
    HSQLDB("hsqldb", "org.hsqldb.jdbc.JDBCDataSource", "hsqldb:mem:shop", ""),
    DERBY("derby derbytools", "org.apache.derby.jdbc.EmbeddedDataSource", "derby:memory:shop", ";create=true");

    /** An empty database; {@code server} is null for an embedded one. */
    record Target(Product product, String url, String label, Database server) {
        /** The program's arguments are the URL and then these. */
        Fork fork(Class<?> main, Object... arguments) {
            return Fork.of(
                            main,
                            Stream.concat(Stream.of(url), Stream.of(arguments)).toArray())
                    .flags("-D" + Route.DRIVERS_SOURCE + "=" + product.dataSource)
                    .classPath(product.jars());
        }
    }

    private final String artifact;
    private final String dataSource;

    /** The subprotocol of a server, or the whole address of an embedded database. */
    private final String address;

    private final String options;

    Product(String artifact, String dataSource, String address, String options) {
        this.artifact = artifact;
        this.dataSource = dataSource;
        this.address = address;
        this.options = options;
    }

    Product(Product base, String options) {
        this(base.artifact, base.dataSource, base.address, options);
    }

    /** A {@link Scenario} on a new database. */
    Fork scenario(Class<?> fixture, String method) {
        return newDatabase().fork(Scenario.class, fixture.getName(), method);
    }

    List<Path> jars() {
        return artifact.contains(":") ? MavenArtifacts.jars(artifact) : Libraries.withDependencies(artifact.split(" "));
    }

    Target newDatabase() {
        if (address.contains("shop")) {
            return new Target(this, "jdbc:" + address + options, address, null);
        }
        Database server = address.equals("postgresql") ? Installed.postgres() : Installed.mariadb();
        String label =
                address.replaceFirst(":.*", "") + "://" + Database.HOST + ":" + server.port() + "/" + server.name();
        return new Target(this, server.through(address).url() + options, label, server);
    }
}
