package dev.winnow.it.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.it.Workspace;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import org.junit.Test;

/** A value that is far more than the heap allows. */
public class LargeValueTest extends OnEachEngine {
  private static final int MEGABYTES = 14;

  @Test
  public void isRefusedWithTheRemedy() throws Exception {
    String type =
        switch (engine) {
          case POSTGRESQL -> "bytea";
          case MARIADB -> "longblob";
          case H2, SQLITE -> "blob";
        };
    database.execute("CREATE TABLE files (body " + type + ")");
    try (Connection connection = database.connect();
        PreparedStatement insert = connection.prepareStatement("INSERT INTO files VALUES (?)")) {
      insert.setBytes(1, "x".repeat(MEGABYTES << 20).getBytes(UTF_8));
      insert.execute();
    }
    workspace.write(
        "job.yaml",
        "sources: { in: %s }\nsinks: { out: { from: in, uri: out.avro } }"
            .formatted(database.yaml("table: files")));
    Workspace.Outcome outcome =
        workspace.await(
            workspace.process(
                List.of("-Xmx40m", "-XX:TieredStopAtLevel=1"), "preview", "~/job.yaml"));
    assertThat(outcome.exited(2).err())
        .containsPattern("MB that this heap allows|a third of the heap")
        .contains("-Xmx")
        .doesNotContain("Out of memory");
  }
}
