package io.jdbcstat.it.server;

import org.junit.jupiter.api.Tag;

/** {@code --server} on MySQL 8.4. */
@Tag("wide")
class MySqlIT extends MariaDbIT {
    @Override
    MySqlFamily family() {
        return MySqlFamily.MYSQL;
    }
}
