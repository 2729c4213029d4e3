package org.loombench.result;

import java.util.List;
import java.util.Map;

/**
 * The content of {@code sweep.json}.
 *
 * @param points in the config's order, those that have not run yet included
 * @param notes what was left out, and why
 */
public record SweepResult(int format, String title, int repeats, List<Point> points, List<String> notes) {
    /** A value for each swept key, as the user wrote it, and the relative folders of its finished runs. */
    public record Point(Map<String, String> values, List<String> runs) {}
}
