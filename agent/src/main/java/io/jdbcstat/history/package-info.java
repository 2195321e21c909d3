/**
 * Keeps closed minutes, in memory and in a folder, and sums any period from them. A record is the snapshot of one minute,
 * or the sum of ten minutes, an hour or a day, of one run of one JVM. Records are stored in {@link
 * io.jdbcstat.history.Volume}s.
 */
@NullMarked
package io.jdbcstat.history;

import org.jspecify.annotations.NullMarked;
