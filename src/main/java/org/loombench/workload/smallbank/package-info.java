/** SmallBank: six short banking transactions on a savings and a checking balance. Money is a {@code long} of cents. */
@NullMarked
package org.loombench.workload.smallbank;

import org.jspecify.annotations.NullMarked;
