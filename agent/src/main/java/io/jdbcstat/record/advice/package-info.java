/** What is inlined into a driver's or a pool's methods. It only forwards to the hooks, on the application's threads. */
package io.jdbcstat.record.advice;
