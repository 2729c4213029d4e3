/** TPC-C over HTTP: the server, and the target that drives it. docs/openapi.yaml describes what they exchange. */
@NullMarked
package org.loombench.http;

import org.jspecify.annotations.NullMarked;
