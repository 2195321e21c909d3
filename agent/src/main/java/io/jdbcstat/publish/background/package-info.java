/** What every exporter runs on: a thread of its own, and its place in the order of starting. */
package io.jdbcstat.publish.background;
