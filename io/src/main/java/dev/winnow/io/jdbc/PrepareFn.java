package dev.winnow.io.jdbc;

import com.google.common.collect.Lists;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Schema;
import dev.winnow.io.sink.RunId;
import dev.winnow.io.sink.StageRequest;
import java.io.IOException;
import java.sql.SQLException;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** Makes the scratch tables once the schema is known. Rows without columns need none. */
final class PrepareFn extends AccountingFn<String, Load> {
  private final Target target;
  private final RunId run;
  private final Schema planned;
  private final @Nullable PCollectionView<Schema> settled;

  PrepareFn(Target target, StageRequest request, @Nullable PCollectionView<Schema> settled) {
    super(request.node());
    this.target = target;
    this.run = request.run();
    this.planned = request.planned();
    this.settled = settled;
  }

  @Override
  protected void process(String start, Outputs<Load> out) throws IOException {
    Schema schema = settled == null ? planned : out.sideInput(settled);
    try (Session session = target.database().open(Database.Use.WRITE)) {
      if (schema.size() == 0) {
        Catalog catalog = new Catalog(session);
        TableName table = catalog.resolve(target.table());
        if (!catalog.exists(table)) {
          return;
        }
        // There are no rows, but a replacement must still empty the table.
        schema =
            Schema.of(
                Lists.transform(session.columns(Sql.of(session.quote(table))), SqlColumn::field));
      }
      Load load = Load.prepare(session, target, schema, run);
      out.emit(load);
      out.receipt(load);
    } catch (SQLException e) {
      throw target.database().failure("write " + target.describe(), e);
    }
  }
}
