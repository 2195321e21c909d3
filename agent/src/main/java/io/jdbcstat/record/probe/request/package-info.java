/** Records where requests begin and end, on the application's threads. */
package io.jdbcstat.record.probe.request;
