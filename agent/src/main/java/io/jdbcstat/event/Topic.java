package io.jdbcstat.event;

/** What an event is about. */
public abstract sealed class Topic permits Subject, Context, Detail, BorrowDetail {}
