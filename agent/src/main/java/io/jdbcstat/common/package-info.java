/** What every other part may use: the settings, the log, our threads and safe text. */
package io.jdbcstat.common;
