package dev.winnow.workbench.preview;

import com.google.common.collect.ImmutableSet;
import dev.winnow.data.Tally;
import dev.winnow.io.source.RawRecords;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import dev.winnow.text.Problem;
import dev.winnow.workbench.draft.Draft;
import dev.winnow.workbench.draft.RecipeLines;
import dev.winnow.workbench.guard.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes previews. A bad entry costs only itself and those after it. */
public final class Previewer {
  private static final ImmutableSet<String> NO_SOURCE =
      ImmutableSet.of("CANNOT_CONNECT", "UNREADABLE_SOURCE", "NO_INPUT");
  private static final Preview.Finding AWAITS_ACTIONS =
      new Preview.Finding(
          -1,
          0,
          true,
          "ACTIONS_NOT_RUN",
          "The job's before: actions may create this source, and only a run does them",
          "Run the job once.");

  private final Guard guard;
  private final Sampler sampler;

  public Previewer(Guard guard) {
    this.guard = guard;
    this.sampler = new Sampler(guard);
  }

  /**
   * Shows a source or step.
   *
   * @param upTo how many of its entries to show the rows after
   * @param trusted whether the user has asked for its Groovy, calls and connections to run
   */
  public Preview preview(
      Location file, Draft draft, String node, int upTo, Sampling sampling, boolean trusted) {
    Preview preview =
        guard.fenced(
            () -> new Attempt(new Excerpt(file, draft, node), sampling, trusted).preview(upTo));
    if (draft.job().has("before")
        && preview.problems().stream().anyMatch(found -> NO_SOURCE.contains(found.code()))) {
      preview.problems().add(AWAITS_ACTIONS);
    }
    return preview;
  }

  private final class Attempt {
    private final Excerpt excerpt;
    private final Sampling sampling;
    private final boolean trusted;
    private final List<Preview.Finding> findings = new ArrayList<>();
    private List<Problem> refusal = List.of();
    private int usable;

    Attempt(Excerpt excerpt, Sampling sampling, boolean trusted) {
      this.excerpt = excerpt;
      this.sampling = sampling;
      this.trusted = trusted;
      this.usable = excerpt.entries();
    }

    Preview preview(int upTo) {
      Evaluation all = longestThatRuns();
      if (all == null) {
        return new Preview(null, null, 0, 0, false, List.of(), findings);
      }
      all.node()
          .warnings()
          .forEach(w -> findings.add(Preview.Finding.of(w, excerpt.entryOf(w), true)));
      int shown = Math.min(upTo, usable);
      Evaluation after =
          shown == usable ? all : sampler.evaluate(excerpt, shown, sampling, trusted, all.raw());
      int last = shown - 1;
      while (last >= 0 && isRemark(last)) {
        last--;
      }
      Evaluation before = last < 0 ? null : attempt(last, all.raw());
      return new Preview(
          Grid.profiled(after.rows(), before == null ? null : before.rows()),
          Grid.of(after.errors()),
          shown,
          after.sampled(),
          after.whole(),
          counts(all),
          findings);
    }

    /** Leaves out entries from the end until the rest run, and notes why. */
    private @Nullable Evaluation longestThatRuns() {
      Evaluation result = attempt(usable, Map.of());
      while (result == null) {
        List<Problem> problems = refusal;
        int first = problems.stream().mapToInt(excerpt::entryOf).min().orElse(-1);
        if (first >= 0 && first < usable) {
          problems.forEach(p -> findings.add(Preview.Finding.of(p, excerpt.entryOf(p), false)));
          usable = first;
          result = attempt(usable, Map.of());
        } else if (usable == 0 || attempt(0, Map.of()) == null) {
          refusal.forEach(p -> findings.add(Preview.Finding.of(p, -1, false)));
          return null;
        } else {
          // The refusal names no entry, so it belongs to the one without which the rest run.
          do {
            result = attempt(--usable, Map.of());
            problems = result == null ? refusal : problems;
          } while (result == null && usable > 0);
          problems.forEach(p -> findings.add(Preview.Finding.of(p, usable, false)));
        }
      }
      return result;
    }

    private @Nullable Evaluation attempt(int entries, Map<String, RawRecords> raw) {
      try {
        return sampler.evaluate(excerpt, entries, sampling, trusted, raw);
      } catch (InvalidInputException e) {
        refusal = e.problems();
      } catch (RuntimeException e) {
        refusal = List.of(new Problem(null, "FAILED", "A run would fail here: " + e, ""));
      }
      return null;
    }

    /** None if a line holds several directives, as the entries are then not what is counted. */
    private List<Preview.@Nullable Counts> counts(Evaluation all) {
      List<Preview.@Nullable Counts> counts = new ArrayList<>();
      int directive = 0;
      for (int entry = 0; entry < usable; entry++) {
        counts.add(
            isRemark(entry)
                ? null
                : counts(all.tally(), new Tally.Scope(all.node().name(), directive++)));
      }
      long counted =
          all.node().directives().stream().filter(text -> !text.equals("schema")).count();
      return counted == directive ? counts : List.of();
    }

    private static Preview.Counts counts(Tally tally, Tally.Scope scope) {
      return new Preview.Counts(
          tally.get(scope, Tally.OUT),
          tally.get(scope, Tally.ERRORS),
          tally.get(scope, Tally.FILTERED),
          tally.get(scope, Tally.MISSES));
    }

    private boolean isRemark(int entry) {
      return entry < excerpt.lines().size() && RecipeLines.isRemark(excerpt.lines().get(entry));
    }
  }
}
