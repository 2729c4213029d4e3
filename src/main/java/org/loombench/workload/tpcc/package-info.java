/** TPC-C, revision 5.11. Numbers in comments are its clauses. */
@NullMarked
package org.loombench.workload.tpcc;

import org.jspecify.annotations.NullMarked;
