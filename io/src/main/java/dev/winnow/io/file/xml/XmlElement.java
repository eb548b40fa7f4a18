package dev.winnow.io.file.xml;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.winnow.data.AdaptiveBuilder;
import dev.winnow.data.JsonValues;
import dev.winnow.io.file.MemberColumns;
import dev.winnow.text.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * The attributes, children and text of the element that was read last at one depth. It is used
 * again for the next, so that a flat record makes no objects.
 */
final class XmlElement {
  /** The member for the text of an element that also has attributes or children. */
  private static final String TEXT = "content";

  /** An attribute or child. All of one name make an array. */
  private static final class Member {
    private String name = "";

    /** Null for text that lies in {@link #ascii}. */
    private @Nullable JsonElement tree;

    private int start;
    private int end;
  }

  private final List<Member> members = new ArrayList<>();
  private int size;
  private final ByteBuilder ascii = new ByteBuilder(64);
  private char[] text = new char[64];
  private int textLength;
  private @Nullable XmlElement child;

  /** Reads from the start of an element of that name up to its end. */
  void read(XmlCursor cursor, XmlName element) throws XMLStreamException {
    XMLStreamReader2 xml = cursor.event();
    String namespace = Strings.nullToEmpty(xml.getNamespaceURI());
    size = 0;
    textLength = 0;
    ascii.setSize(0);
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      XmlName attribute = element.member(xml.getAttributeName(i), "");
      add(attribute, new JsonPrimitive(xml.getAttributeValue(i)));
    }
    for (int event = cursor.next();
        event != XMLStreamConstants.END_ELEMENT;
        event = cursor.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        readChild(cursor, element.child(xml, namespace));
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        appendText(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    if (size > 0 && !isBlank()) {
      addText();
    }
  }

  /** Sets a column for each member. */
  void setRow(int row, MemberColumns columns) {
    if (size == 0 && textLength > 0) {
      addText();
    }
    for (int i = 0; i < size; i++) {
      Member member = members.get(i);
      AdaptiveBuilder column = columns.column(row, member.name);
      if (member.tree == null) {
        column.setText(row, ascii.array(), member.start, member.end);
      } else {
        column.set(row, JsonValues.value(member.tree));
      }
    }
  }

  private void readChild(XmlCursor cursor, XmlName name) throws XMLStreamException {
    if (child == null) {
      child = new XmlElement();
    }
    child.read(cursor, name);
    int start = ascii.size();
    if (child.size == 0 && child.textLength > 0 && !has(name) && child.appendIfAscii(ascii)) {
      Member member = append(name.text(), null);
      name.setPlace(size - 1);
      member.start = start;
      member.end = ascii.size();
    } else {
      add(name, child.toJson());
    }
  }

  /** An object of its members, or else its text. */
  private JsonElement toJson() {
    if (size == 0) {
      return textLength == 0 ? JsonNull.INSTANCE : new JsonPrimitive(text());
    }
    JsonObject object = new JsonObject();
    members.subList(0, size).forEach(member -> object.add(member.name, valueOf(member)));
    return object;
  }

  private boolean has(XmlName name) {
    return name.place() < size && members.get(name.place()).name.equals(name.text());
  }

  private void add(XmlName name, JsonElement value) {
    if (has(name)) {
      repeat(members.get(name.place()), value);
    } else {
      name.setPlace(size);
      append(name.text(), value);
    }
  }

  private void addText() {
    for (Member member : members.subList(0, size)) {
      if (member.name.equals(TEXT)) {
        repeat(member, new JsonPrimitive(text()));
        return;
      }
    }
    append(TEXT, new JsonPrimitive(text()));
  }

  @CanIgnoreReturnValue
  private Member append(String name, @Nullable JsonElement tree) {
    if (size == members.size()) {
      members.add(new Member());
    }
    Member member = members.get(size++);
    member.name = name;
    member.tree = tree;
    return member;
  }

  private void repeat(Member member, JsonElement value) {
    if (!(member.tree instanceof JsonArray)) {
      JsonArray repeats = new JsonArray();
      repeats.add(valueOf(member));
      member.tree = repeats;
    }
    member.tree.getAsJsonArray().add(value);
  }

  private JsonElement valueOf(Member member) {
    return member.tree != null
        ? member.tree
        : new JsonPrimitive(
            new String(ascii.array(), member.start, member.end - member.start, US_ASCII));
  }

  private void appendText(char[] characters, int start, int length) {
    if (length > text.length - textLength) {
      text = Arrays.copyOf(text, Math.max(2 * text.length, textLength + length));
    }
    System.arraycopy(characters, start, text, textLength, length);
    textLength += length;
  }

  private boolean appendIfAscii(ByteBuilder out) {
    byte[] room = out.reserve(textLength);
    int at = out.size();
    int all = 0;
    for (int i = 0; i < textLength; i++) {
      all |= text[i];
      room[at + i] = (byte) text[i];
    }
    out.setSize(all < 0x80 ? at + textLength : at);
    return all < 0x80;
  }

  private boolean isBlank() {
    for (int i = 0; i < textLength; i++) {
      if (!Character.isWhitespace(text[i])) {
        return false;
      }
    }
    return true;
  }

  private String text() {
    return new String(text, 0, textLength);
  }
}
