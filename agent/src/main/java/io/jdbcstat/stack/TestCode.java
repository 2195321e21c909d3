package io.jdbcstat.stack;

import java.util.List;

/** Tells the classes of tests and their helpers from the application's, by the names that people give them. */
public final class TestCode {
    private static final List<String> ENDINGS = List.of(
            "Test", "Tests", "TestCase", "IT", "ITCase", "Spec", "Properties", "Steps", "StepDefs", "StepDefinitions");
    private static final List<String> PARTS = List.of("Fixture", "TestData", "TestBase", "TestHelper", "TestUtil");

    private TestCode() {}

    /** Of a class, or a class around it. The name alone leaves doubt: an application may have a {@code BloodTest}. */
    public static boolean isNamedLikeOne(String className) {
        int start = Math.max(className.lastIndexOf('.'), className.lastIndexOf('/')) + 1;
        for (int i = 0; i < ENDINGS.size(); i++) {
            String ending = ENDINGS.get(i);
            for (int at = className.indexOf(ending, start); at >= 0; at = className.indexOf(ending, at + 1)) {
                int end = at + ending.length();
                if (end == className.length() || className.charAt(end) == '$') {
                    return true;
                }
            }
        }
        for (int i = 0; i < PARTS.size(); i++) {
            if (className.indexOf(PARTS.get(i), start) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether a frame is of the class of the test with this name, or of one that is named like a test's. */
    public static boolean isFrameOf(String frame, String test) {
        int arguments = frame.indexOf('(');
        String className = frame.substring(0, Math.max(0, frame.lastIndexOf('.', arguments)));
        return test.startsWith(className + "#") || isNamedLikeOne(className);
    }
}
