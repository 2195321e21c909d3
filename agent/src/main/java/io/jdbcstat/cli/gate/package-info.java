/**
 * The gate for test suites: counts a run's statements, keeps them as a baseline, and compares a later run with that.
 * It reads no time and no estimate. It runs on the command line's main thread.
 */
package io.jdbcstat.cli.gate;
