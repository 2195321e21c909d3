/** The immutable results, which any thread may hold. */
package io.jdbcstat.stats;
