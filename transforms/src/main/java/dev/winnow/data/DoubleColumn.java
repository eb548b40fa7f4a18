package dev.winnow.data;

import org.jspecify.annotations.Nullable;

/** Doubles, or floats widened to doubles. */
public final class DoubleColumn extends Column {
  private final Type type;
  private final LongColumn bits;

  DoubleColumn(Type type, LongColumn bits) {
    this.type = type;
    this.bits = bits;
  }

  public double getDouble(int row) {
    return Double.longBitsToDouble(bits.getLong(row));
  }

  /** Each value as {@link Double#doubleToRawLongBits} gives it. */
  public LongColumn bits() {
    return bits;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public int size() {
    return bits.size();
  }

  @Override
  public boolean mayHaveNulls() {
    return bits.mayHaveNulls();
  }

  @Override
  public boolean isNull(int row) {
    return bits.isNull(row);
  }

  @Override
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    }
    if (type.kind() == Kind.FLOAT) {
      return (float) getDouble(row);
    }
    return getDouble(row);
  }

  @Override
  public DoubleColumn select(int[] rows) {
    return new DoubleColumn(type, bits.select(rows));
  }

  /** Takes primitive or boxed numbers. */
  public static final class Builder extends ColumnBuilder {
    private final Type type;
    private final LongColumn.Builder bits;

    public Builder(Type type, int capacity) {
      this.type = type;
      bits = new LongColumn.Builder(Type.LONG, capacity);
    }

    public void setDouble(int row, double value) {
      bits.setLong(row, Double.doubleToRawLongBits(value));
    }

    @Override
    public void set(int row, @Nullable Object value) {
      if (value == null) {
        bits.set(row, null);
      } else {
        setDouble(row, ((Number) Casts.exact(value, type)).doubleValue());
      }
    }

    @Override
    public DoubleColumn build(int size) {
      return new DoubleColumn(type, bits.build(size));
    }
  }
}
