package dev.winnow.io.file.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.winnow.io.Folder;
import dev.winnow.io.Reading;
import dev.winnow.io.source.RawRecords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

public class XmlInputTest {
  private static final RawRecords PARSED_BY_RECIPE =
      new RawRecords("parse-xml-to-json", null, false);

  @Rule public final Folder folder = new Folder();

  private Reading read(String text, String... settings) throws IOException {
    return Reading.of(folder.file("a.xml", text), settings);
  }

  @Test
  public void attributesAndChildrenBecomeColumns() throws IOException {
    Reading reading =
        read(
            "\uFEFF<r xmlns='urn:r'>\n<o id='007'><t>a&amp;</t><t><![CDATA[<]]></t><p c='EUR'>5</p><e/></o>\n<o id='8'/></r>");
    assertThat(reading.shown())
        .containsExactly(
            "{'id':'007','t':['a&','<'],'p':{'c':'EUR','content':'5'},'e':null}",
            "{'id':'8','t':null,'p':null,'e':null}");
    assertThat(reading.lines()).containsExactly(2L, 3L);
  }

  @Test
  public void recordsGiveWhatTheirJsonGives() throws IOException {
    Random random = new Random(2);
    // Each file is one batch, whose rows show the same columns.
    for (int round = 0; round < 100; round++) {
      StringBuilder markup = new StringBuilder("<r>");
      StringBuilder lines = new StringBuilder();
      for (int row = 0; row < 10; row++) {
        lines.append(element("o", 2, random, markup)).append('\n');
      }
      assertThat(read(markup + "</r>", "record=o").shown())
          .isEqualTo(Reading.of(folder.file("a.jsonl", lines.toString())).shown());
    }
  }

  /** Writes a random element, and returns what it stands for. A record has an attribute. */
  private static JsonElement element(String name, int levels, Random random, StringBuilder out) {
    List<String> names = List.of("a", "b", "c", "content");
    List<String> texts = List.of("", "", " ", "x", "é", "0123456789".repeat(4));
    ListMultimap<String, JsonElement> members = LinkedListMultimap.create();
    out.append('<').append(name);
    if (levels == 2 || random.nextInt(4) == 0) {
      out.append(" a='1'");
      members.put("a", new JsonPrimitive("1"));
    }
    out.append('>');
    String text = texts.get(random.nextInt(texts.size()));
    out.append(text);
    for (int left = random.nextInt(2 * levels + 1); left > 0; left--) {
      String child = names.get(random.nextInt(names.size()));
      members.put(child, element(child, levels - 1, random, out));
    }
    out.append(text).append("</").append(name).append('>');
    if (members.isEmpty()) {
      return text.isEmpty() ? JsonNull.INSTANCE : new JsonPrimitive(text + text);
    }
    if (!text.isBlank()) {
      members.put("content", new JsonPrimitive(text + text));
    }
    JsonObject object = new JsonObject();
    for (String member : members.keySet()) {
      JsonArray all = new JsonArray();
      members.get(member).forEach(all::add);
      object.add(member, all.size() == 1 ? all.get(0) : all);
    }
    return object;
  }

  @Test
  public void namesOfDifferentNamespacesStayApart() throws IOException {
    Reading reading =
        read(
            """
            <r:r xmlns:r='urn:r' xmlns:m='urn:m'>
              <r:o m:id='1'><m:t>a</m:t></r:o>
              <r:o id='2' r:id='3'><r:t>b</r:t><t xmlns='urn:m'>c</t><t xmlns='urn:other'>d</t></r:o>
            </r:r>""");
    assertThat(reading.shown())
        .containsExactly(
            "{'m_id':'1','m_t':'a','id':null,'r_id':null,'t':null,'t_2':null}",
            "{'m_id':null,'m_t':'c','id':'2','r_id':'3','t':'b','t_2':'d'}");
  }

  @Test
  public void bytesReadAsTheirCharactersDo() throws IOException {
    Random random = new Random(1);
    List<String> parts = List.of("a", "é", "€", "😀", "😀😀", "\n", "\r\n", "&amp;", "&#x1F600;");
    Supplier<String> text =
        () -> random.ints(20, 0, parts.size()).mapToObj(parts::get).collect(joining());
    String records =
        Stream.generate(
                () ->
                    "<o é='%s'><t>%s<![CDATA[%s]]></t></o>"
                        .formatted(text.get(), text.get(), text.get()))
            .limit(3000)
            .collect(joining("\n", "<r>", "</r>"));
    assertThat(read(records)).isEqualTo(read("<?xml version='1.0' encoding='UTF-16'?>" + records));
  }

  @Test
  public void overlongUtf8IsRefused() {
    byte[] text = "<r><o>\u00E0\u0081\u0081</o></r>".getBytes(ISO_8859_1);
    assertThatThrownBy(() -> Reading.of(folder.file("long.xml", text)))
        .hasMessageContaining("bytes that are not text");
  }

  @Test
  public void recordElementIsAskedForWhereUnclear() throws IOException {
    String text = "<r><title>x</title><os><o id='1'/><o id='2'/></os></r>";
    assertThatThrownBy(() -> read(text)).hasMessageContaining("record: o");
    assertThatThrownBy(() -> read(text, "record=titel"))
        .hasMessageContaining("Did you mean 'title'");
    assertThat(read(text, "record=o").shown()).containsExactly("{'id':'1'}", "{'id':'2'}");
  }

  @Test
  public void recipeGetsMarkup() throws IOException {
    Path file = folder.file("a.xml", "<?xml version='1.0'?>\n<r><o id='1'><b>&lt;</b></o></r>");
    assertThat(Reading.raw(file, PARSED_BY_RECIPE, "record=b").shown())
        .containsExactly("{'body':'<b>&lt;</b>'}");
    assertThat(Reading.raw(file, PARSED_BY_RECIPE).rows())
        .singleElement()
        .asString()
        .contains("<r><o id=", "</o></r>");
  }

  @Test
  public void documentLargerThanAnyRecordIsStreamed() throws IOException {
    String padding = "<!--" + " ".repeat(1000) + "-->";
    Path file = folder.file("a.xml", "<r>" + ("<o id='1'/>" + padding).repeat(35_000) + "</r>");
    assertThat(Reading.of(file).rows()).hasSize(35_000);
    assertThatThrownBy(() -> Reading.of(file, "record=r"))
        .hasMessageContaining("larger than 32 MB");
    assertThatThrownBy(() -> Reading.raw(file, PARSED_BY_RECIPE))
        .hasMessageContaining("a.xml has 33 MB");
  }

  @Test
  public void entitiesAreNotExpanded() throws IOException {
    Path other = folder.file("other.txt", "private");
    assertThatThrownBy(
            () ->
                read("<!DOCTYPE r [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><r><o>&e;</o></r>"))
        .hasMessageContaining("&e;")
        .hasMessageNotContaining("private");
  }

  @Test
  public void declaredEncodingIsStrict() throws IOException {
    String body = "<r><o>José</o></r>";
    assertThat(
            Reading.of(
                    folder.file(
                        "a.xml",
                        ("<?xml version='1.0' encoding='windows-1252'?>" + body)
                            .getBytes(ISO_8859_1)))
                .shown())
        .containsExactly("{'content':'José'}");
    assertThatThrownBy(() -> Reading.of(folder.file("a.xml", body.getBytes(ISO_8859_1))))
        .hasMessageContaining("encoding:");
  }

  @Test
  public void malformedDocumentFailsWithItsLine() {
    assertThatThrownBy(() -> read("<r><o/>\n<o></p></r>")).hasMessageContaining("a.xml: line 2: ");
    assertThatThrownBy(() -> read("<r><o/><o/>"))
        .hasMessageContaining("a.xml: line 1: Unexpected End-of-input");
    assertThatThrownBy(() -> read("<r>" + "<o>".repeat(200)))
        .hasMessageContaining("nested more than 100");
  }
}
