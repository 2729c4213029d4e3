package org.loombench.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.loombench.api.Latency;
import org.loombench.stats.Histograms;

/** The tags of saved histograms. A type's response time is tagged with the type's name alone. */
public final class Tags {
    public static final String SERVICE = "service";
    public static final String QUEUEING = "queueing";

    /** In the order of a result's {@code partsMs}. */
    public static final List<String> PARTS = List.of(SERVICE, QUEUEING, "begin", "query", "commit");

    private Tags() {}

    public static String part(String type, String part) {
        return type + "." + part;
    }

    static boolean isPart(String tag) {
        return tag.contains(".");
    }

    /** Returns the percentiles of those parts of a type that were measured. */
    public static Map<String, Latency> parts(String type, Map<String, Histogram> histograms) {
        Map<String, Latency> parts = new LinkedHashMap<>();
        for (String part : PARTS) {
            Latency latency = Histograms.latency(histograms.get(part(type, part)));
            if (latency != null) {
                parts.put(part, latency);
            }
        }
        return parts;
    }
}
