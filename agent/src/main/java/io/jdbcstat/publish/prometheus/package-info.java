/** Turns snapshots into Prometheus' counters, on the listener's threads. */
package io.jdbcstat.publish.prometheus;
