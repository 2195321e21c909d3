/**
 * What {@code jdbcstat-java8.jar} calls where an old Java lacks something, and JvmDowngrader's substitute is missing or
 * wrong. No source names these classes: the build redirects the calls. They run on their caller's thread.
 */
package io.jdbcstat.backport;
