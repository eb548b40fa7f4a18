/** Rewrites a job's graph for Direct and Flink, with DoFns that follow one another as one. */
@org.jspecify.annotations.NullMarked
package dev.winnow.runners.fusion;
