/** The step of the build that lowers the classes for {@code jdbcstat-java8.jar}. It is in neither jar. */
package io.jdbcstat.backport.build;
