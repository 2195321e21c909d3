package io.jdbcstat.load;

/**
 * What each client runs.
 *
 * @param statements how many distinct texts the select takes in turn
 * @param accounts as given to {@link Bank#create}
 */
public record Workload(Script script, Mode mode, int statements, int accounts) {}
