/** The HTML report. It runs on the thread that asks for a page: the command line's, the listener's or a file writer's. */
package io.jdbcstat.show.report;
