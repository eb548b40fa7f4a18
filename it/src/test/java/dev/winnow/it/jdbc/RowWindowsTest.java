package dev.winnow.it.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.pipeline.summary.RunSummary;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.Test;

/** Windows that reach a table with a key out of order. */
public class RowWindowsTest extends OnEachEngine {
  @Test
  public void laterWindowsValuesAndDeletionsStay() throws Exception {
    load(5, "upsert", "k,n,a,b", "x,1,x5,x5", "y,1,y5,y5");
    load(6, "update", "k,n,a", "y,1,y6");
    load(6, "delete", "k,n", "gone,1", "gone,1");

    RunSummary late =
        load(3, "upsert", "n,k,b,a", "1,x,x3,x3", "2,x,no,no", "2,x,x3,x3", "1,gone,3,3");
    assertThat(rows()).containsExactly("x|1|x5|x5", "x|2|x3|x3", "y|1|y6|y5");
    assertThat(List.of(late.written(), late.filtered(), late.errors())).containsExactly(2L, 2L, 0L);

    load(5, "upsert", "k,n,a,b", "x,1,again,again", "y,1,again,again");
    load(4, "delete", "k,n", "x,1", "x,2");
    assertThat(rows()).containsExactly("x|1|again|again", "y|1|y6|again");
  }

  @Test
  public void rowsThatWereRemovedByHandCountForNothing() throws Exception {
    String text = engine == Engine.H2 ? "VARCHAR" : "TEXT";
    database.execute("CREATE TABLE t (k %1$s, n %1$s, a %1$s, b %1$s)".formatted(text));
    load(5, "upsert", "k,n,a,b", "x,1,x5,x5");
    database.execute("DELETE FROM t");
    load(3, "upsert", "k,n,a,b", "x,1,x3,x3");
    load(4, "update", "k,n,b", "x,1,x4");
    assertThat(rows()).containsExactly("x|1|x3|x4");

    load(5, "delete", "k,n", "x,1");
    database.execute("DROP TABLE t");
    load(2, "upsert", "k,n,a,b", "x,1,x2,x2");
    assertThat(rows()).containsExactly("x|1|x2|x2");
  }

  @CanIgnoreReturnValue
  private RunSummary load(int day, String mode, String... lines) throws IOException {
    workspace.write("in.csv", String.join("\n", lines));
    workspace.write(
        "job.yaml",
        "sources: { in: { uri: in.csv } }\nsinks: { out: %s }"
            .formatted(database.yaml("from: in, table: t, key: [k, n], mode: " + mode)));
    workspace
        .winnow("run", "~/job.yaml", "--date=2024-05-0" + day, "--summary=~/summary.json")
        .succeeded();
    return workspace.summary("summary.json");
  }

  private List<String> rows() throws SQLException {
    return database.query("SELECT k, n, a, b FROM t ORDER BY k, n");
  }
}
