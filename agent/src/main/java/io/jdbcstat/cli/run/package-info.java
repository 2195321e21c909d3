/**
 * Runs a command such that each of its JVMs has the agent, and gathers their snapshots. It runs on the command line's
 * main thread, except for the handlers of signals.
 */
package io.jdbcstat.cli.run;
