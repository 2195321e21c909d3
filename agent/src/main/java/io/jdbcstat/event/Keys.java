package io.jdbcstat.event;

import io.jdbcstat.stats.StatementKey;
import org.jspecify.annotations.Nullable;

/** The 64-bit keys by which subjects and rows find each other. They are never stored. */
public final class Keys {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Keys() {}

    public static long ofNames(String name, @Nullable String user) {
        long hash = absorb(GOLDEN, name);
        return user == null ? hash : absorb(hash, user);
    }

    /** Both inputs are good hashes already. */
    public static long ofStatement(long queryId, long databaseKey, boolean toplevel) {
        return queryId ^ (toplevel ? databaseKey : databaseKey * GOLDEN);
    }

    /** 0 for {@code <other>}. */
    public static long ofStatement(StatementKey key) {
        return key.queryId() == StatementKey.OTHER.queryId()
                ? 0
                : ofStatement(key.queryId(), ofNames(key.db(), key.user()), key.toplevel());
    }

    /** The finaliser of SplitMix64: a bijection in which each input bit moves every output bit. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    private static long absorb(long seed, String text) {
        long hash = seed;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash + text.charAt(i));
        }
        return mix(hash + GOLDEN);
    }
}
