package org.loombench.api;

/** The arguments or the config are wrong, and nothing was touched: exit code 2. */
public final class ConfigException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Takes a message that names the place, the cause and the remedy. */
    public ConfigException(String message) {
        super(message);
    }
}
