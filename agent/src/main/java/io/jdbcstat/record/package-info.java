/** What runs on the application's threads: instrumenting, the advice and the probe. */
package io.jdbcstat.record;
