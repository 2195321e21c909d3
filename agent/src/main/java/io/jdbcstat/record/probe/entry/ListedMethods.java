package io.jdbcstat.record.probe.entry;

import java.util.ArrayList;
import java.util.List;

/** The setting {@code entry_points}. A {@code *} stands for any characters, dots too. */
public final class ListedMethods {
    public static final String KIND = "method";

    private final List<String> items;
    private final String[] types;
    private final String[] methods;

    /** Takes items such as {@code com.acme.*Job#run}. */
    public ListedMethods(List<String> items) {
        this.items = items;
        types = new String[items.size()];
        methods = new String[items.size()];
        for (int i = 0; i < types.length; i++) {
            String item = items.get(i);
            types[i] = item.substring(0, item.indexOf('#'));
            methods[i] = item.substring(types[i].length() + 1);
        }
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }

    public ListedMethods without(ListedMethods others) {
        List<String> rest = new ArrayList<>(items);
        rest.removeAll(others.items);
        return new ListedMethods(rest);
    }

    public boolean hasClass(String type) {
        for (String pattern : types) {
            if (matches(pattern, type)) {
                return true;
            }
        }
        return false;
    }

    public boolean has(String type, String method) {
        for (int i = 0; i < types.length; i++) {
            if (matches(methods[i], method) && matches(types[i], type)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is listed without a {@code *}. */
    public boolean spellsOut(String type, String method) {
        return methodsOf(type).contains(method);
    }

    /** The methods that are listed with this very class's name. */
    public List<String> methodsOf(String type) {
        List<String> found = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            if (types[i].equals(type)) {
                found.add(methods[i]);
            }
        }
        return found;
    }

    public static boolean matches(String pattern, String name) {
        int star = -1;
        int afterStar = 0;
        int next = 0;
        for (int at = 0; at < name.length(); ) {
            if (next < pattern.length() && pattern.charAt(next) == '*') {
                star = next++;
                afterStar = at;
            } else if (next < pattern.length() && pattern.charAt(next) == name.charAt(at)) {
                next++;
                at++;
            } else if (star >= 0) {
                // The last star takes one more character.
                next = star + 1;
                at = ++afterStar;
            } else {
                return false;
            }
        }
        while (next < pattern.length() && pattern.charAt(next) == '*') {
            next++;
        }
        return next == pattern.length();
    }
}
