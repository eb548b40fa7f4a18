package dev.winnow.workbench.draft;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.Maps;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.winnow.text.InvalidInputException;
import dev.winnow.workbench.guard.ParameterFlow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Gives the page stand-ins for all that a job's files tell {@code invoke-http} to send, since any
 * of it may be a secret. What the page itself has typed stays as it is.
 */
public final class RecipeSecrets {
  private static final Pattern STAND_IN = Pattern.compile("hidden-\\p{XDigit}{8}");
  private static final Pattern ONLY_MACROS = Pattern.compile("(\\$\\{[^{}]*})*");

  /** The places that are sure to hold a secret, which is not written to a file. */
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "(?i)" + HttpCall.USER + "|.*(authorization|api[-_]?key|token|secret|password|cookie)");

  private static final String PARAMETER = "$";

  private final BiMap<String, String> standIns = HashBiMap.create();
  private final Set<String> typed = new HashSet<>();

  public synchronized Draft hide(Draft draft) {
    Draft hidden = inCalls(draft, this::standIn);
    ParameterFlow.change(hidden.job(), calls(draft), (name, text) -> standIn(PARAMETER, text));
    return hidden;
  }

  public synchronized Draft reveal(Draft draft) {
    Draft revealed = inCalls(draft, (place, text) -> secrets(text));
    if (revealed.job().has("parameters")) {
      inTexts(revealed.job().get("parameters"), this::secrets);
    }
    return revealed;
  }

  /** {@link #reveal}, but refuses a secret that was typed in and could be a variable. */
  public synchronized Draft revealToSave(Draft draft) {
    return reveal(inCalls(draft, this::admitTyped));
  }

  private String standIn(String place, String text) {
    return typed.contains(text) || ONLY_MACROS.matcher(text).matches()
        ? text
        : standIns.computeIfAbsent(
            text, unused -> "hidden-" + UUID.randomUUID().toString().substring(0, 8));
  }

  private String admitTyped(String place, String text) {
    if (!STAND_IN.matcher(text).find()) {
      if (CREDENTIAL.matcher(place).matches() && !text.contains("${")) {
        throw new InvalidInputException(
            "CANNOT_SAVE",
            "A step gives invoke-http a password or token, which is not written to a file",
            "Use a header such as Authorization=env:NAME, and set NAME before you start winnow ui.");
      }
      typed.add(text);
    }
    return text;
  }

  private String secrets(String text) {
    return HttpCall.replace(
        STAND_IN,
        text,
        standIn -> {
          String secret = standIns.inverse().get(standIn.group());
          if (secret == null) {
            throw new InvalidInputException(
                "INVALID_REQUEST",
                standIn.group() + " stands for no secret that this workbench has read",
                "Open the job again.");
          }
          return secret;
        });
  }

  private static List<String> calls(Draft draft) {
    List<String> calls = new ArrayList<>();
    var unused =
        inTexts(
            draft,
            text -> {
              calls.add(HttpCall.in(text));
              return text;
            });
    return calls;
  }

  private static Draft inCalls(Draft draft, BinaryOperator<String> change) {
    return inTexts(draft, text -> HttpCall.change(text, change));
  }

  private static Draft inTexts(Draft draft, UnaryOperator<String> change) {
    JsonObject job = draft.job().deepCopy();
    inTexts(job, change);
    return new Draft(
        draft.path(),
        job,
        Maps.transformValues(draft.recipes(), lines -> lines.stream().map(change).toList()),
        draft.scripts(),
        draft.versions());
  }

  /** Changes each text within a mapping or list. */
  private static void inTexts(JsonElement value, UnaryOperator<String> change) {
    UnaryOperator<JsonElement> inMember =
        member -> {
          inTexts(member, change);
          return member instanceof JsonPrimitive text && text.isString()
              ? new JsonPrimitive(change.apply(text.getAsString()))
              : member;
        };
    if (value instanceof JsonObject keys) {
      keys.asMap().replaceAll((key, member) -> inMember.apply(member));
    } else if (value instanceof JsonArray list) {
      list.asList().replaceAll(inMember);
    }
  }
}
