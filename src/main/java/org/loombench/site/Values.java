package org.loombench.site;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the many ways in which people and servers write a setting's value. */
final class Values {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,19}(?:\\.\\d{1,9})?) *(?:([kmgt])i?b?|b)?");

    private Values() {}

    /** Returns a size such as {@code 8K} or {@code 1.5 GiB} in bytes, and any other text as it is. */
    static String expandSize(String value) {
        Matcher size = SIZE.matcher(value.strip());
        if (!size.matches()
                || Character.isDigit(value.strip().charAt(value.strip().length() - 1))) {
            return value;
        }
        int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
        return new BigDecimal(size.group(1))
                .multiply(BigDecimal.valueOf(1024).pow(power))
                .toBigInteger()
                .toString();
    }
}
