/** Readers inside the application. This package starts and stops those that the settings ask for. */
package io.jdbcstat.publish;
