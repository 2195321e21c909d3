/**
 * Finds the methods where requests begin and get their names, and gives them advice. Runs on whichever thread loads a
 * class.
 */
package io.jdbcstat.record.instrument.entry;
