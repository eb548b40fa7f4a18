/** Rewrites a job's graph so that Beam's Direct runner holds no rows in memory. */
@org.jspecify.annotations.NullMarked
package dev.winnow.runners.direct;
