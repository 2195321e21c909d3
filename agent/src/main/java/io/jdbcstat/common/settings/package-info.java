/** The settings: parsed at start-up or on a caller's thread, and immutable after that. */
package io.jdbcstat.common.settings;
