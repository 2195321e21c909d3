package io.jdbcstat.snapshot;

/** A line of the application that borrows connections, with its estimated share. */
public record BorrowSite(String frame, double borrows, double totalHoldTime) {}
