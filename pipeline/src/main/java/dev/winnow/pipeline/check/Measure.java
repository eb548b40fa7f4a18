package dev.winnow.pipeline.check;

import dev.winnow.pipeline.summary.ErrorRate;
import dev.winnow.pipeline.summary.RunSummary;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a check measures: a count of the summary, or the share of rows that pass a test. */
enum Measure {
  ROWS(""),
  READ(""),
  ERRORS(""),
  FILTERED(""),
  ERROR_RATE(""),
  COMPLETENESS("(COLUMN)"),
  UNIQUE("(COLUMN, ...)"),
  BETWEEN("(COLUMN, LEAST, GREATEST)"),
  MATCHES("(COLUMN, 'REGEX')");

  private final String arguments;

  Measure(String arguments) {
    this.arguments = arguments;
  }

  boolean isOfColumns() {
    return !arguments.isEmpty();
  }

  String usage() {
    return this + arguments;
  }

  /** The figure of a source or step, or with null of the whole job. Null if the run had no such. */
  @Nullable Ratio in(RunSummary run, @Nullable String step) {
    if (step == null) {
      return this == ERROR_RATE
          ? of(ErrorRate.of(run))
          : of(run.read(), run.written(), run.errors() + run.skipped(), run.filtered());
    }
    return Stream.concat(run.sources().stream(), run.steps().stream())
        .filter(node -> node.name().equals(step))
        .findFirst()
        .map(n -> of(n.read(), n.written(), n.errors() + n.skipped(), n.filtered()))
        .orElse(null);
  }

  private Ratio of(long read, long rows, long errors, long filtered) {
    return switch (this) {
      case ROWS -> Ratio.of(rows, 1);
      case READ -> Ratio.of(read, 1);
      case ERRORS -> Ratio.of(errors, 1);
      case FILTERED -> Ratio.of(filtered, 1);
      case ERROR_RATE -> of(ErrorRate.of(errors, read));
      case COMPLETENESS, UNIQUE, BETWEEN, MATCHES ->
          throw new IllegalStateException(this + " is not in a summary");
    };
  }

  private static Ratio of(ErrorRate rate) {
    return Ratio.of(rate.failed(), rate.read());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
