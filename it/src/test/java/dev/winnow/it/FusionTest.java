package dev.winnow.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Ordering;
import dev.winnow.beam.Ledger;
import dev.winnow.runners.fusion.Fusion;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** The graph that Direct is given does what the job's graph does, without holding its rows. */
public class FusionTest {
  private static final Queue<String> EVENTS = new ConcurrentLinkedQueue<>();

  @Rule public final Workspace work = new Workspace();

  private final Pipeline graph =
      Pipeline.create(
          PipelineOptionsFactory.fromArgs(
                  "--runner=" + DirectRunner.class.getName(), "--targetParallelism=2")
              .create());

  @Before
  public void forget() {
    EVENTS.clear();
  }

  @Test
  public void branchesThatMeetAgainFinishBeforeWhatFollowsThem() {
    PCollection<String> words = create("a", "b");
    PCollection<String> far = words.apply("1", holding("1")).apply("2", holding("2"));
    PCollectionList.of(List.of(words, far, words.apply("3", holding("3"))))
        .apply(Flatten.pCollections())
        .apply("4", holding("4"))
        .apply(ParDo.of(new NoteFn()));

    runFused();

    assertThat(EVENTS).containsExactlyInAnyOrder("a4", "b4", "a124", "b124", "a34", "b34");
  }

  @Test
  public void elementsWaitForAViewOfThemselvesAndLeaveNoFiles() throws IOException {
    PCollection<String> words = Ledger.spread("Spread", create("a", "b", "cc", "dd", "eee"));
    PCollectionView<List<String>> all = words.apply(View.asList());
    words
        .apply(ParDo.of(new CountFn(all)).withSideInputs(all))
        .apply(WithKeys.of(String::length).withKeyType(TypeDescriptors.integers()))
        .apply(GroupByKey.create())
        .apply(
            MapElements.into(TypeDescriptors.strings())
                .via(
                    group ->
                        group.getKey() + "=" + Ordering.natural().sortedCopy(group.getValue())))
        .apply(ParDo.of(new NoteFn()));

    runFused();

    assertThat(EVENTS).containsExactlyInAnyOrder("2=[a5, b5]", "3=[cc5, dd5]", "4=[eee5]");
    assertThat(work.files(".")).isEmpty();
  }

  @Test
  public void failureEndsTheQueuedBundlesToo() {
    String[] words = IntStream.range(0, 200).mapToObj(Integer::toString).toArray(String[]::new);
    Ledger.spread("Spread", create(words)).apply(ParDo.of(new FailFn()));

    assertThatThrownBy(this::runFused).hasRootCauseMessage("The disk is full");

    assertThat(EVENTS).hasSizeBetween(1, 2);
  }

  /** The rows wait for their schema, and then cross a shuffle. */
  @Test
  public void inputLargerThanTheHeapRunsOnDirect() throws Exception {
    String padding = "x".repeat(1000);
    try (Writer out = Files.newBufferedWriter(work.path("in.csv"))) {
      out.write("id,text\n");
      for (int row = 0; row < 300_000; row++) {
        out.write(row % 299_990 + "," + padding + "\n");
      }
    }
    work.write(
        "job.yaml",
        """
        sources: { in: { uri: in.csv } }
        steps:
          split: { from: in, directives: "split-to-columns :id 9" }
          unique: { from: split, dedupe: { by: [id] } }
        sinks: { out: { from: unique, uri: out } }
        """);

    Workspace.Outcome outcome =
        work.await(
            work.process(
                List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:ActiveProcessorCount=2"),
                "run",
                "job.yaml",
                "--summary=summary.json"));

    assertThat(outcome.succeeded().err()).contains("the Direct runner");
    assertThat(work.summary("summary.json").written()).isEqualTo(299_990);
  }

  private PCollection<String> create(String... words) {
    return new Ledger(graph).create("Words", List.of(words), StringUtf8Coder.of());
  }

  private void runFused() {
    Fusion.forDirect(graph, work.getRoot().toPath(), 2).run().waitUntilFinish();
  }

  private static ParDo.SingleOutput<String, String> holding(String mark) {
    return ParDo.of(new HoldFn(mark));
  }

  /** Marks its elements, and outputs them only when the bundle ends. */
  private static final class HoldFn extends DoFn<String, String> {
    private final String mark;
    private final ArrayList<String> held = new ArrayList<>();

    HoldFn(String mark) {
      this.mark = mark;
    }

    @ProcessElement
    public void processElement(@Element String word) {
      held.add(word + mark);
    }

    @FinishBundle
    public void finishBundle(FinishBundleContext context) {
      held.forEach(
          word ->
              context.output(word, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE));
      held.clear();
    }
  }

  private static final class CountFn extends DoFn<String, String> {
    private final PCollectionView<List<String>> all;

    CountFn(PCollectionView<List<String>> all) {
      this.all = all;
    }

    @ProcessElement
    public void processElement(ProcessContext context) {
      context.output(context.element() + context.sideInput(all).size());
    }
  }

  private static final class NoteFn extends DoFn<String, Void> {
    @ProcessElement
    public void processElement(@Element String word) {
      EVENTS.add(word);
    }
  }

  private static final class FailFn extends DoFn<String, Void> {
    @ProcessElement
    public void processElement(@Element String word) throws IOException {
      EVENTS.add(word);
      throw new IOException("The disk is full");
    }
  }
}
