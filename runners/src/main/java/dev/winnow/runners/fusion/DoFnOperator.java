package dev.winnow.runners.fusion;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.Map;
import org.apache.beam.runners.core.DoFnRunner;
import org.apache.beam.runners.core.DoFnRunners;
import org.apache.beam.runners.core.SideInputReader;
import org.apache.beam.runners.core.StateInternals;
import org.apache.beam.runners.core.StepContext;
import org.apache.beam.runners.core.TimerInternals;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.DoFnSchemaInformation;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.util.WindowedValueMultiReceiver;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/** Runs a DoFn without state or timers. It is set up only when its first element comes. */
final class DoFnOperator implements Operator {
  private final DoFn<@Nullable Object, Object> fn;
  private final TupleTag<Object> main;
  private final ImmutableList<TupleTag<?>> others;
  private final ImmutableListMultimap<TupleTag<?>, Operator> receivers;
  private transient boolean setUp;
  private transient @Nullable DoFnRunner<@Nullable Object, Object> running;

  @SuppressWarnings("unchecked") // The job's own graph has matched the types.
  DoFnOperator(ParDo.MultiOutput<?, ?> parDo, ListMultimap<TupleTag<?>, Operator> receivers) {
    this.fn = (DoFn<@Nullable Object, Object>) parDo.getFn();
    this.main = (TupleTag<Object>) parDo.getMainOutputTag();
    this.others = ImmutableList.copyOf(parDo.getAdditionalOutputTags().getAll());
    this.receivers = ImmutableListMultimap.copyOf(receivers);
  }

  @Override
  public void accept(@Nullable Object element, Bundle bundle) {
    if (running == null) {
      running = start(bundle);
    }
    running.processElement(WindowedValues.valueInGlobalWindow(element));
  }

  @Override
  public void finish(Bundle bundle) {
    if (running != null) {
      running.finishBundle();
      running = null;
    }
  }

  @Override
  public void tearDown() {
    if (setUp) {
      DoFnInvokers.invokerFor(fn).invokeTeardown();
    }
  }

  private DoFnRunner<@Nullable Object, Object> start(Bundle bundle) {
    if (!setUp) {
      var unused = DoFnInvokers.tryInvokeSetupFor(fn, bundle.options());
      setUp = true;
    }
    Surroundings around = new Surroundings(bundle);
    DoFnRunner<@Nullable Object, Object> runner =
        DoFnRunners.simpleRunner(
            bundle.options(),
            fn,
            around,
            around,
            main,
            others,
            around,
            null,
            Map.of(),
            WindowingStrategy.globalDefault(),
            DoFnSchemaInformation.create(),
            Map.of());
    runner.startBundle();
    return runner;
  }

  private final class Surroundings
      implements SideInputReader, WindowedValueMultiReceiver, StepContext {
    private final Bundle bundle;

    Surroundings(Bundle bundle) {
      this.bundle = bundle;
    }

    @Override
    public <T> void output(TupleTag<T> tag, WindowedValue<T> element) {
      bundle.send(receivers.get(tag), element.getValue());
    }

    @Override
    public <T> T get(PCollectionView<T> view, BoundedWindow window) {
      return bundle.sideInput(view);
    }

    @Override
    public <T> boolean contains(PCollectionView<T> view) {
      return true;
    }

    @Override
    public boolean isEmpty() {
      return false;
    }

    @Override
    public StateInternals stateInternals() {
      throw new UnsupportedOperationException("A fused DoFn has no state");
    }

    @Override
    public TimerInternals timerInternals() {
      throw new UnsupportedOperationException("A fused DoFn has no timers");
    }
  }
}
