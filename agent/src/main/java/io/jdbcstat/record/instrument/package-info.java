/** Picks JDBC classes from their bytes, inlines the advice and adds the fields, on whichever thread loads a class. */
package io.jdbcstat.record.instrument;
