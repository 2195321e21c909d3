/** The read-only HTTP listener, on its own threads. */
package io.jdbcstat.publish.http;
