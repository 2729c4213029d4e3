package org.loombench.workload.tpcc;

import org.jspecify.annotations.Nullable;

/** The ranges of the transactions' inputs, which may come from anywhere over HTTP. */
final class Inputs {
    static final int DISTRICTS = 10;
    static final int MOST_LINES = 15;
    static final int MOST_QUANTITY = 10;
    static final int CARRIERS = 10;
    static final int LEAST_PAYMENT_CENTS = 100;
    static final int MOST_PAYMENT_CENTS = 500_000;
    static final int LAST_NAME_LENGTH = 16;

    private Inputs() {}

    static void within(String field, long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(field + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    static void id(String field, int value) {
        within(field, value, 1, Integer.MAX_VALUE);
    }

    static void district(String field, int value) {
        within(field, value, 1, DISTRICTS);
    }

    static void customer(@Nullable Integer id, @Nullable String lastName) {
        if (id != null && lastName == null) {
            id("customer", id);
        } else if (id == null && lastName != null) {
            lastName(lastName);
        } else {
            throw new IllegalArgumentException("give exactly one of customer and lastName");
        }
    }

    static void lastName(@Nullable String name) {
        boolean valid = name != null && !name.isEmpty() && name.length() <= LAST_NAME_LENGTH;
        for (int i = 0; name != null && valid && i < name.length(); i++) {
            valid = !Character.isISOControl(name.charAt(i));
        }
        if (!valid) {
            throw new IllegalArgumentException("lastName must be 1 to " + LAST_NAME_LENGTH + " printable characters");
        }
    }
}
