/** The MBean, on the threads of whoever calls it. */
package io.jdbcstat.publish.jmx;
