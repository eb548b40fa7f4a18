package dev.winnow.workbench.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.sun.net.httpserver.HttpExchange;
import dev.winnow.text.InvalidInputException;
import dev.winnow.workbench.draft.Draft;
import java.io.IOException;
import java.net.URLDecoder;

/** The arguments of an API call: the members of its JSON body, or its query's parameters. */
final class Request {
  private static final int LARGEST_BODY = 8 << 20;

  private final JsonObject arguments;

  Request(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(LARGEST_BODY + 1);
    if (body.length > LARGEST_BODY) {
      throw invalid("The request is larger than 8 MB");
    }
    try {
      arguments =
          body.length == 0
              ? new JsonObject()
              : JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      throw invalid("The request's body is no JSON object");
    }
    for (String pair :
        Splitter.on('&')
            .omitEmptyStrings()
            .split(Strings.nullToEmpty(exchange.getRequestURI().getRawQuery()))) {
      String[] parts = pair.split("=", 2);
      arguments.addProperty(parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
    }
  }

  boolean has(String name) {
    return arguments.has(name) && !arguments.get(name).isJsonNull();
  }

  String text(String name) {
    if (!(arguments.get(name) instanceof JsonPrimitive value)) {
      throw invalid("The request needs '" + name + "', as text");
    }
    return value.getAsString();
  }

  String text(String name, String fallback) {
    return has(name) ? text(name) : fallback;
  }

  boolean flag(String name) {
    String text = text(name, "false");
    if (!text.matches("true|false")) {
      throw invalid("'" + name + "' is true or false");
    }
    return text.equals("true");
  }

  int number(String name, int fallback, int least, int most) {
    Integer number = has(name) ? Ints.tryParse(text(name)) : Integer.valueOf(fallback);
    if (number == null || number < least || number > most) {
      throw invalid("'%s' is a whole number from %s to %s".formatted(name, least, most));
    }
    return number;
  }

  Draft draft() {
    try {
      return requireNonNull(new Gson().fromJson(arguments.get("draft"), Draft.class));
    } catch (RuntimeException e) {
      throw invalid("The request needs 'draft', in the form in which a job is opened");
    }
  }

  private static InvalidInputException invalid(String message) {
    return new InvalidInputException("INVALID_REQUEST", message, "");
  }
}
