/** What a workload plug-in sees. This package and its subpackages stay compatible in every later release. */
@NullMarked
package org.loombench.api;

import org.jspecify.annotations.NullMarked;
