package org.loombench.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides how each of this JVM's options and arguments reaches the child. */
final class JvmOptions {
    private static final String[] OPTION_VARIABLES = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"'])+");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Pattern SECRET_PROPERTY =
            Pattern.compile("(?is)-D[^=]*(?:password|passwd|secret|token|apikey)[^=]*=.*");
    private static final String SECRET_VARIABLE = "LOOMBENCH_SECRET_PROPERTY_";

    private static final Pattern SECRET_ARGUMENT =
            Pattern.compile("(?is).*(?:password|passwd|pwd|secret|token|apikey|@).*");
    private static final String ARGUMENT_VARIABLE = "LOOMBENCH_SECRET_ARGUMENT_";

    private JvmOptions() {}

    /** Returns the program's arguments, with each that may hold a secret moved into the environment and named instead. */
    static List<String> hideSecrets(String[] arguments, Map<String, String> childEnvironment) {
        List<String> visible = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.contains("=") && SECRET_ARGUMENT.matcher(argument).matches()) {
                String variable = ARGUMENT_VARIABLE + visible.size();
                childEnvironment.put(variable, argument);
                visible.add(variable);
            } else {
                visible.add(argument);
            }
        }
        return visible;
    }

    /** In the child, puts back the arguments that {@link #hideSecrets} moved. */
    static void restoreSecrets(String[] arguments, Map<String, String> environment) {
        for (int index = 0; index < arguments.length; index++) {
            if (arguments[index].equals(ARGUMENT_VARIABLE + index)) {
                arguments[index] = environment.getOrDefault(arguments[index], arguments[index]);
            }
        }
    }

    /**
     * Returns the options that belong in the child's arguments, which every user of the machine can read. Those that
     * came from the environment are left out, since the child reads them there itself. Secret properties, which may
     * have come from a private argument file, are moved into the environment.
     */
    static List<String> forChild(List<String> options, Map<String, String> childEnvironment) {
        List<String> own = new ArrayList<>(options);
        for (String variable : OPTION_VARIABLES) {
            Matcher word = WORD.matcher(childEnvironment.getOrDefault(variable, ""));
            while (word.find()) {
                own.remove(QUOTED.matcher(word.group()).replaceAll("$1$2"));
            }
        }
        List<String> arguments = new ArrayList<>();
        int secrets = 0;
        for (String option : own) {
            if (SECRET_PROPERTY.matcher(option).matches()) {
                childEnvironment.put(SECRET_VARIABLE + secrets++, option.substring("-D".length()));
            } else {
                arguments.add(option);
            }
        }
        return arguments;
    }

    /** In the child, sets the properties that {@link #forChild} moved into the environment. */
    static void restoreSecretProperties(Map<String, String> environment) {
        String property;
        for (int i = 0; (property = environment.get(SECRET_VARIABLE + i)) != null; i++) {
            int equals = property.indexOf('=');
            System.setProperty(property.substring(0, equals), property.substring(equals + 1));
        }
    }
}
