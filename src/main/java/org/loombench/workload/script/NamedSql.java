package org.loombench.workload.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement, with each {@code :name} replaced by a question mark.
 *
 * @param names a name for each question mark, in order
 * @param words the words outside quotes and comments, in upper case
 */
record NamedSql(String text, List<String> names, List<String> words) {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_$]*+");
    private static final Pattern PARAMETER = Pattern.compile("(?<![\\p{L}\\p{N}_)\\]]):([\\p{L}_][\\p{L}\\p{N}_]*+)");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$");
    private static final Set<String> BLOCKS = Set.of("BEGIN", "CASE");
    private static final Set<String> UNCOUNTED_BLOCKS = Set.of("IF", "LOOP", "WHILE", "REPEAT");
    private static final Set<String> WRITING = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "SHARE");

    /** Scans a statement that takes parameters. Throws IllegalArgumentException with the cause and the remedy. */
    static NamedSql of(String source) {
        return new Scanner(source, true).scan();
    }

    /** Scans a statement that runs as it is written. */
    static NamedSql plain(String source) {
        return new Scanner(source, false).scan();
    }

    boolean onlyReads() {
        return Set.of("SELECT", "WITH", "VALUES").contains(words.getFirst())
                && words.stream().noneMatch(WRITING::contains);
    }

    boolean controlsTransaction() {
        String first = words.getFirst();
        return Set.of("BEGIN", "START", "COMMIT", "END", "ABORT").contains(first)
                || (first.equals("ROLLBACK") && !words.contains("TO"));
    }

    private static final class Scanner {
        private final String source;
        private final boolean binds;
        private final StringBuilder text = new StringBuilder();
        private final List<String> names = new ArrayList<>();
        private final List<String> words = new ArrayList<>();
        private int at;
        private int semicolon = -1;

        Scanner(String source, boolean binds) {
            this.source = source;
            this.binds = binds;
        }

        NamedSql scan() {
            while (at < source.length()) {
                if (Character.isWhitespace(source.charAt(at))) {
                    copyTo(at + 1);
                } else if (source.startsWith("--", at)) {
                    int lineEnd = source.indexOf('\n', at);
                    copyTo(lineEnd < 0 ? source.length() : lineEnd);
                } else if (source.startsWith("/*", at)) {
                    copyThrough("*/", at + 2, "A comment is not closed. End it with */.");
                } else if (source.charAt(at) == ';') {
                    semicolon = semicolon < 0 ? text.length() : semicolon;
                    copyTo(at + 1);
                } else {
                    refuseSecondStatement();
                    token();
                }
            }
            if (words.isEmpty()) {
                throw new IllegalArgumentException("The statement is empty. Write one, or remove it.");
            }
            String statement =
                    text.substring(0, semicolon < 0 ? text.length() : semicolon).strip();
            // A comment on the last line would swallow what a flight sends after it, the commit included.
            String lastLine = statement.substring(statement.lastIndexOf('\n') + 1);
            boolean mayEndInComment = lastLine.contains("--") || lastLine.contains("#");
            return new NamedSql(mayEndInComment ? statement + "\n" : statement, List.copyOf(names), List.copyOf(words));
        }

        /** SQLite would run the first of two statements, and say nothing of the second. */
        private void refuseSecondStatement() {
            if (semicolon >= 0 && (binds || !insideRoutine())) {
                throw new IllegalArgumentException(
                        "A semicolon is followed by more SQL. Make each statement an item of the list.");
            }
            semicolon = -1;
        }

        /** Returns whether a CREATE has a BEGIN without its END, as in the body of a trigger. */
        private boolean insideRoutine() {
            int depth = 0;
            String previous = "";
            for (String word : words) {
                if (word.equals("END")) {
                    depth--;
                } else if (previous.equals("END") ? UNCOUNTED_BLOCKS.contains(word) : BLOCKS.contains(word)) {
                    depth++;
                }
                previous = word;
            }
            return depth > 0 && words.getFirst().equals("CREATE");
        }

        private void token() {
            char first = source.charAt(at);
            Matcher word = at(WORD);
            Matcher dollarQuote = at(DOLLAR_QUOTE);
            Matcher parameter = at(PARAMETER);
            if (source.regionMatches(true, at, "E'", 0, 2)) {
                copyEscapedText();
            } else if (first == '\'' || first == '"' || first == '`') {
                copyThrough(
                        String.valueOf(first),
                        at + 1,
                        "A " + first + " is not closed. Close it; inside quotes, write one as " + first + first + ".");
            } else if (word.lookingAt()) {
                words.add(word.group().toUpperCase(Locale.ROOT));
                copyTo(word.end());
            } else if (dollarQuote.lookingAt()) {
                copyThrough(
                        dollarQuote.group(),
                        dollarQuote.end(),
                        "A " + dollarQuote.group() + " is not closed. Close it.");
            } else if (source.startsWith("::", at) || source.startsWith("??", at)) {
                copyTo(at + 2);
            } else if (binds && first == '?') {
                throw new IllegalArgumentException(
                        "A parameter needs a name: write :name for the ?. PostgreSQL's ? operator is written ??.");
            } else if (binds && parameter.lookingAt()) {
                names.add(parameter.group(1));
                text.append('?');
                at = parameter.end();
            } else {
                copyTo(at + 1);
            }
        }

        /** PostgreSQL's E'...', in which a backslash escapes. */
        private void copyEscapedText() {
            for (int end = at + 2; end < source.length(); end++) {
                if (source.charAt(end) == '\\' || source.startsWith("''", end)) {
                    end++;
                } else if (source.charAt(end) == '\'') {
                    copyTo(end + 1);
                    return;
                }
            }
            throw new IllegalArgumentException("An E' is not closed. Close it.");
        }

        private Matcher at(Pattern pattern) {
            return pattern.matcher(source).region(at, source.length()).useTransparentBounds(true);
        }

        private void copyThrough(String closing, int from, String unclosed) {
            int end = source.indexOf(closing, from);
            if (end < 0) {
                throw new IllegalArgumentException(unclosed);
            }
            copyTo(end + closing.length());
        }

        private void copyTo(int end) {
            text.append(source, at, end);
            at = end;
        }
    }
}
