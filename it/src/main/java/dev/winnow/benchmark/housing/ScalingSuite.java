package dev.winnow.benchmark.housing;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.FormatMethod;
import dev.winnow.benchmark.Lab;
import dev.winnow.benchmark.Race;
import dev.winnow.benchmark.Suite;
import dev.winnow.runners.launch.Runner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Looks for cliffs: the housing job beside itself on a larger input. */
public final class ScalingSuite implements Suite {
  private static final String LARGER = "The larger input";
  private static final int FILE_ROWS = 1_000_000;

  @Override
  public String name() {
    return "scaling";
  }

  @Override
  public void run(Lab lab) throws Exception {
    if (lab.wants("switch")) {
      acrossSwitch(lab);
    }
    if (lab.wants("tenfold")) {
      long rows = lab.rows(HousingSuite.ROWS);
      new Race(lab, title("%,d rows and %,d, in a 512 MB heap", rows / 10, rows))
          .run("Winnow", inSmallHeap(HousingJob.of(lab, rows / 10)), () -> true)
          .run(LARGER, inSmallHeap(HousingJob.of(lab, rows)), () -> true)
          .goal(LARGER, "at most 11x", "");
    }
  }

  /** The sizes follow the switch, and not the scale. */
  private static void acrossSwitch(Lab lab) throws Exception {
    Path file = HousingData.input(lab, FILE_ROWS);
    long most = Runner.MOST_FUSED_BYTES / Files.size(file);
    new Race(
            lab,
            title(
                "%,d rows on Direct and %,d on Flink, by default",
                most * FILE_ROWS, (most + 1) * FILE_ROWS))
        .run("Winnow", repeated(lab, file, most).winnow("run"), ranOn(lab, "Direct"))
        .run(LARGER, repeated(lab, file, most + 1).winnow("run"), ranOn(lab, "Flink"));
  }

  private static HousingJob repeated(Lab lab, Path file, long times) throws Exception {
    Path folder =
        lab.input(
            "housing-" + times + "-files",
            made -> {
              Files.createDirectories(made);
              for (int i = 0; i < times; i++) {
                Files.createLink(made.resolve(i + ".tsv"), file);
              }
            });
    return new HousingJob(lab, folder.resolve("*.tsv"));
  }

  private static Callable<Boolean> ranOn(Lab lab, String runner) {
    return () -> {
      checkState(Files.readString(lab.log()).contains(runner), "It did not run on %s", runner);
      return true;
    };
  }

  private static ProcessBuilder inSmallHeap(HousingJob job) {
    ProcessBuilder winnow = job.winnow("run");
    winnow.environment().put("JAVA_OPTS", "-Xmx512m");
    return winnow;
  }

  @FormatMethod
  private static String title(String format, Object... sizes) {
    return "Housing, " + String.format(Locale.ROOT, format, sizes);
  }
}
