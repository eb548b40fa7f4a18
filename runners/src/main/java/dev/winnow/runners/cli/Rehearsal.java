package dev.winnow.runners.cli;

import dev.winnow.runners.launch.OptionTypes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs small jobs through every path of start-up. The launcher runs it once, to record the classes
 * that go into the JVM's class-data archive.
 */
public final class Rehearsal {
  private static final String RECIPE =
      """
      parse-as-csv :body ',' true
      drop body
      send-to-error empty(name)
      find-and-replace amount s/_//g
      set-type :amount long
      set-column :twice exp:{ amount * 2 + string:length(name) }
      filter-rows-on regex-match name x.*
      cleanse-column-names
      """;

  /** As after a signal, so that the launcher tries again another time. */
  private static final int GAVE_UP = 128;

  private Rehearsal() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] arguments) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    System.setProperty("picocli.disable.closures", "true");
    // It may run in the background, where nobody would see it hang.
    CompletableFuture.delayedExecutor(10, TimeUnit.MINUTES, Runnable::run)
        .execute(() -> Runtime.getRuntime().halt(GAVE_UP));
    OptionTypes.startWithNone();
    Path folder = Path.of(arguments[0]);
    Files.writeString(folder.resolve("in.csv"), "name,amount\n" + "a,1_0\n,2\n".repeat(20));
    Files.writeString(folder.resolve("codes.json"), "[{\"name\": \"a\", \"code\": 1}]");
    Files.writeString(folder.resolve("typed.csv"), "name,code\na,1\n");
    Files.writeString(folder.resolve("events.jsonl"), "{\"id\": 1, \"user\": {\"name\": \"a\"}}\n");
    Files.writeString(folder.resolve("in.recipe"), RECIPE);
    String job =
        Files.writeString(
                folder.resolve("job.yaml"),
                """
                sources:
                  in: { uri: in.csv }
                  codes: { uri: codes.json }
                  typed: { uri: typed.csv, schema: { code: long } }
                  events: { uri: events.jsonl }
                steps:
                  clean: { from: in, recipe: in.recipe }
                  coded:
                    from: clean
                    directives: table-lookup name Codes
                    lookups: { Codes: { from: codes, key: name } }
                  totals: { from: typed, aggregate: { by: name, compute: { n: "sum(code)" } } }
                  once: { from: totals, dedupe: { by: name } }
                  both: { from: [once, codes], join: { on: name } }
                  flat: { from: events, directives: "parse-as-json :body\\ndrop :body" }
                sinks:
                  parts: { from: coded, uri: out/parts }
                  file: { from: both, uri: out/both.csv }
                  columns: { from: flat, uri: out/flat.parquet }
                  sheet: { from: codes, uri: out/codes.xlsx }
                """)
            .toString();
    rehearse("check", job);
    rehearse("preview", job);
    rehearse("run", job, "--split-bytes=100");
    rehearse("run", job, "--split-bytes=100", "--runner=FlinkRunner");
    for (String written : List.of("codes.xlsx", "flat.parquet", "parts")) {
      rehearse("preview", "--input=" + folder.resolve("out").resolve(written));
    }
    System.exit(0);
  }

  private static void rehearse(String... command) {
    StringWriter messages = new StringWriter();
    if (Main.execute(new PrintWriter(Writer.nullWriter()), new PrintWriter(messages), command)
        != 0) {
      throw new IllegalStateException(messages.toString());
    }
  }
}
