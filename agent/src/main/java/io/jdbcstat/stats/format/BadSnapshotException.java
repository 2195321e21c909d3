package io.jdbcstat.stats.format;

import java.io.IOException;

/** The input is no snapshot that this release can read. The message is one line: cause, then cure; not the source. */
public final class BadSnapshotException extends IOException {
    private static final long serialVersionUID = 1;

    BadSnapshotException(String cause, String cure) {
        super(cause + "; " + cure);
    }

    static BadSnapshotException damaged(String detail) {
        return new BadSnapshotException("the snapshot is damaged: " + detail, "restore a copy or take a new one");
    }

    static BadSnapshotException foreign(String detail) {
        return new BadSnapshotException(
                "not a jdbcstat snapshot: " + detail, "use JSON written by dump --format json, dump_on_exit or save");
    }

    static BadSnapshotException pastLimit(String limit) {
        return new BadSnapshotException(
                "the snapshot is past the limit of " + limit, "check that it is the right file, or take a smaller one");
    }
}
