package io.jdbcstat.cli.gate;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** By how much a count may rise. It is decimal, so that 115 is within 15% of 100. */
public record Tolerance(BigDecimal percent) {
    private static final Pattern PERCENT = Pattern.compile("\\+?([0-9]{1,9}(?:\\.[0-9]{1,9})?) *%");

    /** Refuses all but a percentage, since a bare 0.1 or 2 could mean several things. */
    public static Tolerance parse(String text) {
        Matcher number = PERCENT.matcher(text.strip().equals("0") ? "0%" : text.strip());
        if (!number.matches()) {
            throw new IllegalArgumentException("--tolerance " + text + " is not a percentage, such as 10% or 2.5%");
        }
        return new Tolerance(new BigDecimal(number.group(1)));
    }

    boolean allows(long before, long now) {
        BigDecimal room = BigDecimal.valueOf(before).multiply(percent).movePointLeft(2);
        return BigDecimal.valueOf(now - before).compareTo(room) <= 0;
    }
}
