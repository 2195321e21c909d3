package io.jdbcstat.common;

import java.util.Objects;

/** Which release this is, as the jar's manifest says. */
public final class Release {
    public static final String VERSION =
            Objects.toString(Release.class.getPackage().getSpecificationVersion(), "unknown");

    private Release() {}
}
