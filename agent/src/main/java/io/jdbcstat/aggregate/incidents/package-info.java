/** Follows troubles from look to look, and keeps them as incidents. The aggregator's thread only. */
package io.jdbcstat.aggregate.incidents;
