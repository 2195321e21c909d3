/**
 * What each thread and each connection is doing. The thread concerned writes it; the aggregator and readers look at it
 * without a lock, and take what they find.
 */
package io.jdbcstat.record.probe.state;
