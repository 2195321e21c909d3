/**
 * The only classes that an application can see in the jar. They start the agent or a command, on the JVM's main thread.
 * They are the same in both jars, and are not lowered: they must load on Java 8, and may call nothing newer there.
 */
package io.jdbcstat.launcher;
