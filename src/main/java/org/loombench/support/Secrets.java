package org.loombench.support;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Keeps passwords and tokens out of all output. Thread safe. */
public final class Secrets {
    public static final String MASK = "********";

    private static final Pattern URL_PARAMETER =
            Pattern.compile("(?i)([?&;:(,][\\w.-]*(?:password\\d?|passwd|pwd|secret|token|apikey)=)([^&;\\s\"']+)");
    private static final Pattern URL_USER = Pattern.compile("(://[^/:@\\s]*:)([^/\\s]+)(?=@)");
    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    private Secrets() {}

    /** Remembers a secret, so that it is masked wherever a driver's or a server's message repeats it. */
    public static void register(String secret) {
        if (!secret.isBlank() && !secret.equals(MASK)) {
            KNOWN.add(secret);
        }
    }

    /** Remembers the secrets inside a URL. */
    public static void registerFrom(String url) {
        for (Pattern pattern : List.of(URL_PARAMETER, URL_USER)) {
            pattern.matcher(url).results().forEach(match -> register(match.group(2)));
        }
    }

    /** Masks only the secrets inside URLs, for text whose other words must survive, such as a config. */
    public static String maskUrls(String text) {
        String masked = URL_PARAMETER.matcher(text).replaceAll("$1" + MASK);
        return URL_USER.matcher(masked).replaceAll("$1" + MASK);
    }

    /** Masks the secrets inside URLs and every remembered one. */
    public static String mask(String text) {
        String masked = text;
        List<String> longestFirst = KNOWN.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        for (String secret : longestFirst) {
            // Only as a word of its own: the password "bench" must not garble "Loombench", and so give itself away.
            masked = masked.replaceAll("(?<![\\p{Alnum}])" + Pattern.quote(secret) + "(?![\\p{Alnum}])", MASK);
        }
        return maskUrls(masked);
    }

    /** Returns an error's message on one line, masked. */
    public static String describe(Throwable error) {
        String message = error.getMessage();
        return message == null || message.isBlank()
                ? error.getClass().getSimpleName()
                : mask(message).strip().replaceAll("\\s*\\R\\s*", " ");
    }
}
