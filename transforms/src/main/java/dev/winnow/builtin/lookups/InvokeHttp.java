package dev.winnow.builtin.lookups;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.winnow.builtin.json.JsonDocuments;
import dev.winnow.data.Column;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.JsonText;
import dev.winnow.data.JsonValues;
import dev.winnow.data.RowException;
import dev.winnow.data.Struct;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.directive.DiscoveryBuilder;
import dev.winnow.directive.Frame;
import dev.winnow.directive.NamePattern;
import dev.winnow.directive.Step;
import dev.winnow.directive.Steps;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The step of {@code invoke-http}. */
final class InvokeHttp implements Step {
  static final int MOST_OPEN_REQUESTS = 8;

  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final Endpoint endpoint;
  private final List<String> names;
  private @Nullable Poster poster;
  private @Nullable ExecutorService threads;

  InvokeHttp(Endpoint endpoint, List<String> names) {
    this.endpoint = endpoint;
    this.names = names;
  }

  @Override
  public void open() {
    poster = new Poster(endpoint, TIMEOUT);
    threads =
        Executors.newFixedThreadPool(
            MOST_OPEN_REQUESTS,
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("invoke-http-%d").build());
  }

  @Override
  public boolean hasEffects() {
    return true;
  }

  @Override
  public void apply(Frame frame) {
    Map<String, Column> sources = new LinkedHashMap<>();
    for (String name : names) {
      Column column = frame.find(name);
      if (column == null) {
        frame.warnMissing(name, "so it is not sent");
      } else {
        sources.put(name, column);
      }
    }
    Map<Integer, Future<byte[]>> replies = new HashMap<>();
    for (int row : frame.rows()) {
      Callable<byte[]> call = () -> requireNonNull(poster).post(body(sources, row));
      replies.put(row, requireNonNull(threads).submit(call));
    }
    DiscoveryBuilder found = new DiscoveryBuilder(frame, NamePattern.prefixed("", Type.ANY));
    Steps.forEachRow(
        frame,
        row -> {
          for (Map.Entry<String, JsonElement> member :
              members(requireNonNull(replies.remove(row))).entrySet()) {
            found.set(row, member.getKey(), JsonValues.value(member.getValue()));
          }
        });
    frame.discover(found.build(frame.size()));
  }

  @Override
  public void close() {
    if (threads != null) {
      threads.shutdownNow();
    }
  }

  private static String body(Map<String, Column> sources, int row) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    sources.forEach((name, column) -> members.put(name, column.get(row)));
    members.values().removeIf(Objects::isNull);
    return JsonText.of(Struct.of(members));
  }

  private JsonObject members(Future<byte[]> reply) {
    byte[] body;
    try {
      body = Futures.getUnchecked(reply);
    } catch (UncheckedExecutionException e) {
      throw e.getCause() instanceof RowException failure ? failure : e;
    }
    try {
      JsonElement json = JsonDocuments.parse(Values.exactText(body));
      return json.isJsonNull() ? new JsonObject() : json.getAsJsonObject();
    } catch (RowException | IllegalStateException e) {
      // The reply is not quoted, as a server may echo the request in it.
      throw new RowException(
          ErrorCode.MALFORMED_JSON, "The reply of " + endpoint.host() + " is not a JSON object");
    }
  }
}
