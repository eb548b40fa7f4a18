package dev.winnow.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.data.Column;
import dev.winnow.data.LongColumn;
import dev.winnow.data.Times;
import dev.winnow.data.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.Test;

public class KeysTest {
  @Test
  public void wholeNumbersAreEqualAcrossTypes() {
    assertThat(groups(100, 100L, 100.0, 100f, new BigDecimal("100.00"), new BigDecimal("1E+2")))
        .containsOnly(0);
    assertThat(groups(0, -0.0, new BigDecimal("0.000"))).containsOnly(0);
    assertThat(groups(Long.MAX_VALUE, 0x1p63, (1L << 53) + 1, 0x1p53)).containsExactly(0, 1, 2, 3);
    assertThat(groups(new BigDecimal("1.50"), new BigDecimal("1.5"), new BigDecimal("0.15")))
        .containsExactly(0, 0, 1);
  }

  @Test
  public void rowsAreCombinedUnlessTheirKeysHardlyRepeat() {
    assertThat(combined(row -> row == 99_999 ? 5 : row)).isEqualTo(100_000);
    assertThat(combined(row -> row / 2)).isEqualTo(50_000);
    assertThat(combined(row -> row % 100 == 0 ? 0 : row)).isEqualTo(99_001);
  }

  private static int combined(LongUnaryOperator keyOfRow) {
    Column keys = LongColumn.of(Type.LONG, LongStream.range(0, 100_000).map(keyOfRow).toArray());
    return Groups.ifWorthwhile(Keys.of(List.of(keys), keys.size())).count();
  }

  @Test
  public void timestampsAreEqualAcrossZones() {
    Instant instant = Instant.parse("2024-03-10T02:30:00Z");

    assertThat(groups(instant.atZone(Times.UTC), instant.atZone(ZoneId.of("Asia/Tokyo"))))
        .containsOnly(0);
  }

  @Test
  public void columnsDoNotRunTogether() {
    List<Column> columns = List.of(texts("ab", "a", null, ""), texts("c", "bc", "", null));

    assertThat(Groups.of(Keys.of(columns, 4)).count()).isEqualTo(4);
  }

  private static Column texts(String... values) {
    return Column.concat(
        Arrays.stream(values).map(text -> Column.constant(Type.STRING, text, 1)).toList());
  }

  /** The key number of each value, when it is alone in a column. */
  private static int[] groups(Object... values) {
    KeyTable table = new KeyTable();
    return Arrays.stream(values)
        .mapToInt(value -> table.add(Keys.of(List.of(Column.constant(Type.ANY, value, 1)), 1))[0])
        .toArray();
  }
}
