package org.loombench.support;

import java.nio.charset.StandardCharsets;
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
    private static final Pattern ORACLE_USER = Pattern.compile("(jdbc:oracle:\\w+:[^/@\\s]+/)(\\S+)(?=@)");
    private static final List<Pattern> IN_URLS = List.of(URL_PARAMETER, URL_USER, ORACLE_USER);

    /** From this length on, a secret is no part of an ordinary word by chance. */
    private static final int DISTINCT_LENGTH = 10;

    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    private Secrets() {}

    /** Remembers a secret, so that it is masked wherever a driver's or a server's message repeats it. */
    public static void register(String secret) {
        // Masking the word "password" in "password authentication failed" would be what gives it away.
        if (!secret.isBlank() && !secret.equals(MASK) && !secret.equalsIgnoreCase("password")) {
            KNOWN.add(secret);
        }
    }

    /** Remembers the secrets inside a URL. */
    public static void registerFrom(String url) {
        IN_URLS.stream()
                .flatMap(pattern -> pattern.matcher(url).results())
                .map(match -> match.group(2))
                .forEach(secret -> {
                    register(secret);
                    if (secret.matches("([^%]|%\\p{XDigit}{2})*+")) {
                        register(java.net.URLDecoder.decode(secret, StandardCharsets.UTF_8));
                    }
                });
    }

    /** Masks only the secrets inside URLs, for text whose other words must survive, such as a config. */
    public static String maskUrls(String text) {
        String masked = text;
        for (Pattern pattern : IN_URLS) {
            masked = pattern.matcher(masked).replaceAll("$1" + MASK);
        }
        return masked;
    }

    /** Masks the secrets inside URLs and every remembered one. */
    public static String mask(String text) {
        String masked = text;
        List<String> longestFirst = KNOWN.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        for (String secret : longestFirst) {
            // A short one only as a word of its own: "bench" must not garble "Loombench", and so give itself away.
            masked = secret.length() >= DISTINCT_LENGTH
                    ? masked.replace(secret, MASK)
                    : masked.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", MASK);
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
