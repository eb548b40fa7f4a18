package dev.winnow.it.faults;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import dev.winnow.it.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A command in a process of its own, which the JDK's debugger stops before each change to a file
 * and each commit to SQLite. Its files are then just what a kill at that moment would leave.
 */
final class Child implements AutoCloseable {
  private static final String GATE = "dev.winnow.location.Writes";
  private static final long PATIENCE_MILLIS = 180_000;
  private static final ImmutableMap<String, String> CHANGES =
      ImmutableMap.of(
          GATE,
          "get",
          "java.nio.file.Files",
          "move|delete|deleteIfExists",
          "dev.winnow.location.NamedOutput",
          "write",
          "org.sqlite.SQLiteConnection",
          "commit|close");

  private final Map<String, String> stops;
  private final Path log;
  private final Process process;
  private final VirtualMachine machine;
  private Tree files;
  private boolean stopped;

  /** Starts it, with the workspace's {@code tmp} as its temporary folder, watching {@code out}. */
  Child(Workspace work, String... arguments)
      throws IOException, IllegalConnectorArgumentsException {
    this(work, CHANGES, arguments);
  }

  /** The same, but it stops before other methods: by class, a regex for their names. */
  Child(Workspace work, Map<String, String> stops, String... arguments)
      throws IOException, IllegalConnectorArgumentsException {
    this.stops = stops;
    ListeningConnector debugger =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(each -> each.name().equals("com.sun.jdi.SocketListen"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> socket = debugger.defaultArguments();
    socket.get("localAddress").setValue("127.0.0.1");
    socket.get("timeout").setValue(Long.toString(PATIENCE_MILLIS));
    String port = debugger.startListening(socket).replaceFirst(".*:", "");
    ProcessBuilder command =
        work.process(
            List.of(
                "-agentlib:jdwp=transport=dt_socket,address=127.0.0.1:" + port,
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + Files.createDirectories(work.path("tmp"))),
            arguments);
    // A shell makes the jobs that it starts in the background deaf to Ctrl-C.
    command.command().addAll(0, List.of("env", "--default-signal=INT"));
    files = Tree.of(work.path("out"));
    log = work.newFile().toPath();
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      machine = debugger.accept(socket);
    } finally {
      debugger.stopListening(socket);
    }
    for (String type : stops.keySet()) {
      ClassPrepareRequest loading = machine.eventRequestManager().createClassPrepareRequest();
      loading.addClassFilter(type);
      loading.enable();
      machine.classesByName(type).forEach(loaded -> stopAt(loaded, stops.get(type)));
    }
  }

  /** Runs on to the next moment at which its files differ. False once it has ended. */
  boolean step() throws IOException, InterruptedException {
    while (runToStop()) {
      Tree now = Tree.of(files.root());
      if (!now.files().equals(files.files())) {
        files = now;
        return true;
      }
    }
    return false;
  }

  /** Runs on until it has a file whose path matches. */
  void runUntil(String regex) throws IOException, InterruptedException {
    while (!files.has(regex)) {
      assertThat(step()).as("it writes %s, after%n%s", regex, Files.readString(log)).isTrue();
    }
  }

  Tree files() {
    return files;
  }

  /** As {@code kill -9}. */
  void kill() throws IOException, InterruptedException {
    process.destroyForcibly();
    exits(128 + 9);
  }

  /** As Ctrl-C. Its workers go on once it has noticed. */
  void interrupt() throws IOException, InterruptedException {
    machine.eventRequestManager().deleteAllBreakpoints();
    machine
        .eventRequestManager()
        .deleteEventRequests(machine.eventRequestManager().classPrepareRequests());
    stopAt(machine.classesByName(GATE).get(0), "stopOtherThreads");
    var working = machine.allThreads().stream().filter(thread -> thread.isAtBreakpoint()).toList();
    working.forEach(thread -> thread.suspend());
    Process signal = new ProcessBuilder("bash", "-c", "kill -INT " + process.pid()).start();
    assertThat(signal.waitFor()).isZero();
    assertThat(runToStop()).isTrue();
    machine.dispose();
    exits(128 + 2);
  }

  /** Lets it run to its end, which must be success. */
  void finish() throws IOException, InterruptedException {
    machine.dispose();
    exits(0);
  }

  void exits(int code) throws IOException, InterruptedException {
    assertThat(process.waitFor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)).as("it ends").isTrue();
    String printed = Files.readString(log);
    assertThat(process.exitValue()).as(printed).isEqualTo(code);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  /** Runs on to the next stop. False once it has ended. */
  boolean runToStop() throws InterruptedException {
    try {
      if (stopped) {
        machine.resume();
      }
      while (true) {
        EventSet events = requireNonNull(machine.eventQueue().remove(PATIENCE_MILLIS), "It hangs");
        for (Event event : events) {
          if (event instanceof ClassPrepareEvent loaded) {
            stopAt(loaded.referenceType(), stops.get(loaded.referenceType().name()));
          } else if (event instanceof BreakpointEvent) {
            stopped = true;
            return true;
          }
        }
        events.resume();
      }
    } catch (VMDisconnectedException ended) {
      return false;
    }
  }

  private void stopAt(ReferenceType type, String methods) {
    List<Method> found =
        type.methods().stream().filter(each -> each.name().matches(methods)).toList();
    assertThat(found).as("%s of %s", methods, type).isNotEmpty();
    found.forEach(
        each -> machine.eventRequestManager().createBreakpointRequest(each.location()).enable());
  }
}
