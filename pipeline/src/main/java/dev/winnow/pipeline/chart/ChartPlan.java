package dev.winnow.pipeline.chart;

import com.google.common.collect.ImmutableMap;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Outputs;
import dev.winnow.beam.Receipt;
import dev.winnow.data.Batch;
import dev.winnow.data.Field;
import dev.winnow.data.Kind;
import dev.winnow.data.Schema;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.settings.Value;
import dev.winnow.keyed.Columns;
import dev.winnow.pipeline.summary.CheckResult;
import dev.winnow.text.Hints;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** A chart that a job declares, ready to collect its points. */
public final class ChartPlan implements Serializable {
  private static final ImmutableMap<String, Chart.Kind> KINDS =
      ImmutableMap.of("bar", Chart.Kind.BAR, "line", Chart.Kind.LINE, "map", Chart.Kind.MAP);
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d+)?");
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?Z?)?");

  private final Chart.Declaration chart;
  private final @Nullable Shapes shapes;

  /**
   * Reads a chart's keys, and a map's file.
   *
   * @throws InvalidInputException if they make no chart
   */
  public ChartPlan(String name, Settings settings) {
    var unused = settings.text("type");
    Chart.Kind kind = settings.choice("type", KINDS, Chart.Kind.BAR);
    boolean map = kind == Chart.Kind.MAP;
    // Reports show the title, so it may not hold a secret.
    String title =
        settings.value("title") instanceof Value.Scalar stated
            ? Settings.at(
                stated.span(), () -> settings.macros().expandRecipe(stated.text(), stated.base()))
            : settings.text("title", name);
    chart =
        new Chart.Declaration(
            name,
            title,
            kind,
            settings.text("from"),
            settings.text(map ? "key" : "x"),
            settings.text(map ? "value" : "y"),
            map ? null : settings.optionalText("series"),
            settings.texts("select"));
    shapes = map ? Shapes.read(settings, chart.x()) : null;
    settings.refuseUnknownKeys();
  }

  public Chart.Declaration declaration() {
    return chart;
  }

  /**
   * The columns that it reads, as the schema spells them.
   *
   * @throws InvalidInputException if one is missing, or that of the values holds no numbers
   */
  public List<String> columnsIn(Schema schema, Settings settings) {
    String valueKey = shapes == null ? "y" : "value";
    List<String> columns = new ArrayList<>();
    for (String key :
        shapes == null
            ? List.of("x", "y", "series", "select")
            : List.of("key", "value", "select")) {
      for (String name : settings.texts(key)) {
        Field field =
            Settings.at(settings.span(key), () -> Columns.field(chart.from(), schema, name));
        Kind kind = field.type().kind();
        if (key.equals(valueKey) && !kind.isNumber() && kind != Kind.STRING && kind != Kind.ANY) {
          throw settings.invalid(
              key, "It names a column of numbers, and this one is of type " + kind + ".");
        }
        columns.add(field.name());
      }
    }
    return columns;
  }

  /** Adds the collection of its points to a graph. No worker holds more than the limit. */
  public void collect(Ledger ledger, PCollection<Batch> rows) {
    Coder<Points> coder = SerializableCoder.of(Points.class);
    PCollection<Points> all =
        ledger
            .applyWithoutErrors(id() + "/Points", rows, new PointsFn(id(), chart), coder)
            .main()
            .apply(id() + "/Gather", Combine.globally(new Gather(chart)).withoutDefaults());
    var unused = ledger.applyWithoutErrors(id(), all, new HandOverFn(id()), VoidCoder.of());
  }

  /** The failed check for a chart that a run's points cannot make, or else null. */
  public @Nullable CheckResult refusal(List<Receipt> receipts) {
    String reason = collected(receipts).refusal();
    return reason == null
        ? null
        : new CheckResult(
            "chart " + chart.name(),
            chart.from(),
            CheckResult.Outcome.FAILED,
            null,
            "",
            "The chart " + Hints.quote(chart.name()) + " is refused: " + reason);
  }

  /** The chart of the points that a run collected. */
  public Chart draw(List<Receipt> receipts) {
    Points all = collected(receipts);
    String refusal = all.refusal();
    if (refusal != null) {
      return new Chart(chart, Chart.Axis.CATEGORY, List.of(), null, List.of(), refusal);
    }
    List<Chart.Point> points = all.inOrder();
    if (shapes == null) {
      return chart.kind() == Chart.Kind.LINE ? line(points) : plain(Chart.Axis.CATEGORY, points);
    }
    Set<String> known = shapes.keys();
    List<String> unmatched =
        points.stream()
            .map(Chart.Point::x)
            .filter(key -> !known.contains(key))
            .distinct()
            .sorted()
            .toList();
    return new Chart(chart, Chart.Axis.CATEGORY, points, shapes.geoJson(), unmatched, null);
  }

  private Points collected(List<Receipt> receipts) {
    Points all = new Points(chart);
    Receipt.contents(receipts, id(), Points.class).forEach(all::merge);
    return all;
  }

  private Chart line(List<Chart.Point> points) {
    List<Chart.Point> sorted = new ArrayList<>(points);
    if (points.stream().allMatch(point -> NUMBER.matcher(point.x()).matches())) {
      sorted.sort(Comparator.comparingDouble(point -> Double.parseDouble(point.x())));
      return plain(Chart.Axis.NUMBER, sorted);
    }
    // Labels such as 2020-01 or 08:00 sort as text. Words, such as weekdays, keep the step's order.
    if (points.stream().allMatch(point -> point.x().matches("(?s)\\d\\d.*"))) {
      sorted.sort(Comparator.comparing(point -> point.x().replace("Z", "")));
    }
    boolean times = points.stream().allMatch(point -> TIME.matcher(point.x()).matches());
    return plain(times ? Chart.Axis.TIME : Chart.Axis.CATEGORY, sorted);
  }

  private Chart plain(Chart.Axis axis, List<Chart.Point> points) {
    return new Chart(chart, axis, points, null, List.of(), null);
  }

  private String id() {
    return "chart: " + chart.name();
  }

  private static final class PointsFn extends AccountingFn<Batch, Points> {
    private final Chart.Declaration chart;
    private Points points;

    PointsFn(String id, Chart.Declaration chart) {
      super(id);
      this.chart = chart;
      points = new Points(chart);
    }

    @Override
    protected void process(Batch batch, Outputs<Points> out) {
      points.add(batch);
    }

    @Override
    protected void finish(Outputs<Points> out) {
      if (points.count() > 0) {
        out.emit(points);
        points = new Points(chart);
      }
    }
  }

  private static final class Gather extends Combine.CombineFn<Points, Points, Points> {
    private final Chart.Declaration chart;

    Gather(Chart.Declaration chart) {
      this.chart = chart;
    }

    @Override
    public Points createAccumulator() {
      return new Points(chart);
    }

    @Override
    public Points addInput(Points all, Points more) {
      all.merge(more);
      return all;
    }

    @Override
    public Points mergeAccumulators(Iterable<Points> parts) {
      Points all = createAccumulator();
      parts.forEach(all::merge);
      return all;
    }

    @Override
    public Points extractOutput(Points all) {
      return all;
    }
  }

  private static final class HandOverFn extends AccountingFn<Points, Void> {
    HandOverFn(String id) {
      super(id);
    }

    @Override
    protected void process(Points all, Outputs<Void> out) {
      out.receipt(all);
    }
  }
}
