package io.jdbcstat.stack;

import java.util.List;

/**
 * Code in the application's own classes that sends SQL only because its caller asked: accessors that an ORM has woven
 * into an entity, and a class that wraps the ORM's session.
 */
final class Intermediaries {
    /** Of Hibernate, Ebean, EclipseLink, OpenJPA and DataNucleus. */
    private static final List<String> WOVEN_METHODS =
            List.of("$$", "_ebean_", "_persistence_", "pcGet", "pcSet", "dnGet", "dnSet");

    private static final List<String> ACCESSORS = List.of("get", "is", "set");

    /** Such names leave no doubt. A plain {@code UserSession} may be about something else. */
    private static final List<String> SESSION_NAMES =
            List.of("SqlSession", "DbSession", "JdbcSession", "PersistenceSession", "DbEntityManager");

    /** They take a statement's name, where a mapper's method is the statement. */
    private static final List<String> MYBATIS_SESSIONS =
            List.of("org.apache.ibatis.session.", "org.mybatis.spring.SqlSessionTemplate");

    private Intermediaries() {}

    /** A woven method, or the entity's getter or setter that does nothing but call one. */
    static boolean isWoven(StackTraceElement[] stack, int i) {
        return isWovenMethod(stack[i])
                || (i > 0
                        && isWovenMethod(stack[i - 1])
                        && stack[i].getClassName().equals(stack[i - 1].getClassName())
                        && isAccessorOf(stack[i].getMethodName(), stack[i - 1].getMethodName()));
    }

    private static boolean isWovenMethod(StackTraceElement frame) {
        return Wrappers.startsWithAny(frame.getMethodName(), WOVEN_METHODS);
    }

    /** {@code getName} is that of {@code _ebean_get_name}, and {@code getTotal} is not. */
    private static boolean isAccessorOf(String method, String woven) {
        for (String prefix : ACCESSORS) {
            int length = method.length() - prefix.length();
            if (method.startsWith(prefix)
                    && length > 0
                    && woven.regionMatches(true, woven.length() - length, method, prefix.length(), length)) {
                return true;
            }
        }
        return false;
    }

    /**
     * How many of the application's innermost frames are its session class's, short of the last frame.
     *
     * @param entered the library's frame that the first of them called
     */
    static int sessionFrames(List<StackTraceElement> frames, StackTraceElement entered) {
        String first = frames.get(0).getClassName();
        boolean wrapsMyBatis = simpleName(first).contains("Session")
                && Wrappers.startsWithAny(entered.getClassName(), MYBATIS_SESSIONS);
        int count = 0;
        // One frame of another class may lie between two of them, such as a helper that translates exceptions.
        for (int i = 0; i < frames.size() - 1 && i <= count + Integer.signum(count); i++) {
            String name = frames.get(i).getClassName();
            if ((wrapsMyBatis && name.equals(first)) || hasSessionName(name)) {
                count = i + 1;
            }
        }
        return count;
    }

    private static boolean hasSessionName(String className) {
        String name = simpleName(className);
        for (String ending : SESSION_NAMES) {
            if (name.endsWith(ending) || name.endsWith(ending + "Impl") || name.contains(ending + "$")) {
                return true;
            }
        }
        return false;
    }

    private static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
