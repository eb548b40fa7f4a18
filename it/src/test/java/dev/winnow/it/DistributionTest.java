package dev.winnow.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;

/** Unpacks the archive that {@code mvn package} has made, and uses it from another folder. */
public class DistributionTest {
  private static final String VERSION = System.getProperty("winnow.version");
  private static final String HOME = "my programs/winnow-" + VERSION;
  private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

  @ClassRule public static final Workspace WORK = new Workspace();

  @BeforeClass
  public static void unpack() throws IOException {
    Path archive = Workspace.HOME.resolve("target/winnow-" + VERSION + ".zip");
    assumeTrue(
        "Only the package phase makes the archive",
        Files.exists(archive) || System.getenv("WINNOW_REQUIRE_SERVERS") != null);
    try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (!entry.isDirectory()) {
          try (InputStream in = zip.getInputStream(entry)) {
            Path file = WORK.write("my programs/" + entry.getName(), in.readAllBytes());
            assertThat(file.toFile().setExecutable((entry.getUnixMode() & 0100) != 0)).isTrue();
          }
        }
      }
    }
  }

  @Test
  public void runsAnExampleFromItsArchiveOfClassesAndWritesNothingIntoItsOwnFolder()
      throws Exception {
    List<String> installed = WORK.files(HOME);
    String job = WORK.path(HOME + "/examples/housing/job.yaml").toString();
    ProcessBuilder run =
        winnow(
            THIS_JDK,
            "run",
            job,
            "--param",
            "out=" + WORK.path("houses"),
            "--set",
            "history=false");
    run.environment().remove("WINNOW_ARCHIVE");

    assertThat(WORK.await(run).succeeded().err()).contains("in the background");
    assertThat(WORK.path("cache/winnow").toFile().list()).noneMatch(name -> name.endsWith(".jsa"));
    awaitArchive();

    // With this, a JVM that cannot use the archive does not start.
    run.environment().merge("JAVA_OPTS", " -Xshare:on", String::concat);

    assertThat(WORK.await(run).succeeded().err()).doesNotContain("quicker start");

    assertThat(WORK.files("houses")).anyMatch(name -> name.endsWith(".avro"));
    assertThat(WORK.files(HOME)).isEqualTo(installed).contains("LICENSE", "docs/job-file.md");
  }

  @Test
  public void runsQuietlyOnFlinkWithTheNewestJdk() throws Exception {
    String job = WORK.path(HOME + "/examples/orders/job.yaml").toString();
    ProcessBuilder run =
        winnow(
            newestJdk(),
            "run",
            job,
            "--param",
            "out=" + WORK.path("orders"),
            "--set",
            "history=false",
            "--runner=FlinkRunner");

    assertThat(WORK.await(run).succeeded().err()).isEqualTo("Running orders on embedded Flink.\n");
    assertThat(WORK.files("orders")).isNotEmpty();
  }

  @Test
  public void holdsEveryLibraryOfItsClassPath() throws IOException {
    assertThat(WORK.files(HOME)).contains(WORK.read(HOME + "/lib/classpath").split(":"));
  }

  @Test
  public void namesItsVersion() throws Exception {
    assertThat(WORK.await(winnow(THIS_JDK, "--version")).succeeded().out())
        .startsWith("Winnow " + VERSION + "\nApache Beam 2.");
  }

  @Test
  public void bashCompletesCommandsAndOptions() throws Exception {
    WORK.write("completion.sh", WORK.winnow("completion").succeeded().out());
    String script =
        """
        source completion.sh
        try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_winnow; echo "${COMPREPLY[@]}"; }
        try winnow back
        try winnow run --rec
        """;

    assertThat(WORK.await(new ProcessBuilder("bash", "-c", script).directory(WORK.getRoot())).out())
        .isEqualTo("backfill\n--recipe\n");
  }

  /** Until only the archive and its log are left. */
  private static void awaitArchive() throws InterruptedException {
    File cache = WORK.path("cache/winnow").toFile();
    Instant limit = Instant.now().plus(Duration.ofMinutes(11));
    while (cache.list((folder, name) -> name.endsWith(".jsa")).length == 0
        || cache.list().length > 2) {
      assertThat(Instant.now()).isBefore(limit);
      Thread.sleep(200);
    }
    assertThat(cache.listFiles((folder, name) -> name.endsWith(".jsa"))[0]).isNotEmpty();
  }

  private static ProcessBuilder winnow(Path jdk, String... arguments) {
    List<String> command =
        Stream.concat(Stream.of(HOME + "/bin/winnow"), Stream.of(arguments)).toList();
    ProcessBuilder process = new ProcessBuilder(command).directory(WORK.getRoot());
    process.environment().put("JAVA_HOME", jdk.toString());
    process.environment().put("XDG_CACHE_HOME", WORK.path("cache").toString());
    process.environment().put("WINNOW_ARCHIVE", "false");
    process
        .environment()
        .put("JAVA_OPTS", "-Djdk.net.hosts.file=" + System.getProperty("jdk.net.hosts.file"));
    return process;
  }

  /** Of those that are installed beside this one. */
  private static Path newestJdk() throws IOException {
    try (Stream<Path> siblings = Files.list(THIS_JDK.getParent())) {
      return siblings
          .filter(
              jdk -> Files.exists(jdk.resolve("release")) && Files.exists(jdk.resolve("bin/java")))
          .max(Comparator.comparingInt(DistributionTest::featureVersion))
          .orElse(THIS_JDK);
    }
  }

  private static int featureVersion(Path jdk) {
    Properties release = new Properties();
    try (InputStream in = Files.newInputStream(jdk.resolve("release"))) {
      release.load(in);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return Integer.parseInt(release.getProperty("JAVA_VERSION").split("\\D+")[1]);
  }
}
