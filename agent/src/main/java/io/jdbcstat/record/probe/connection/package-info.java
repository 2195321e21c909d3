/** Follows connections, transactions and pools, on the application's threads. */
package io.jdbcstat.record.probe.connection;
