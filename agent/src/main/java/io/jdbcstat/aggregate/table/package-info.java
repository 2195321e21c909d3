/** The statistics, in bounded memory: rows, their eviction and their minutes. Only the aggregator's thread comes here. */
package io.jdbcstat.aggregate.table;
