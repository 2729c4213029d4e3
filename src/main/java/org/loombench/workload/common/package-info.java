/** What several workloads share: distributions, generated text, fresh keys and ledger checks. */
@NullMarked
package org.loombench.workload.common;

import org.jspecify.annotations.NullMarked;
