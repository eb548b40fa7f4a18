package dev.winnow.io.file.xml;

import com.google.common.base.Strings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * What an element or attribute at one path of a file is called in rows. Members of different
 * namespaces never share a name.
 */
final class XmlName {
  private final String text;
  private final Map<QName, XmlName> members = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  private String localName = "";
  private String namespace = "";

  /** Records are mostly alike, so each child remembers the one that followed it. */
  private @Nullable XmlName lastChild;

  private @Nullable XmlName next;
  private int place;

  XmlName(String text) {
    this.text = text;
  }

  String text() {
    return text;
  }

  /** Where it last stood among the members of an element. */
  int place() {
    return place;
  }

  void setPlace(int place) {
    this.place = place;
  }

  /** The {@link #member} for the element that the parser is at. */
  XmlName child(XMLStreamReader xml, String holderNamespace) {
    XmlName child = lastChild == null ? null : lastChild.next;
    if (child == null
        || !child.localName.equals(xml.getLocalName())
        || !child.namespace.equals(Strings.nullToEmpty(xml.getNamespaceURI()))) {
      child = member(xml.getName(), holderNamespace);
      if (lastChild != null) {
        lastChild.next = child;
      }
    }
    lastChild = child;
    return child;
  }

  /** A member keeps its prefix, unless it is in the namespace of the element that holds it. */
  XmlName member(QName name, String holderNamespace) {
    XmlName known = members.get(name);
    if (known == null) {
      boolean plain = name.getPrefix().isEmpty() || name.getNamespaceURI().equals(holderNamespace);
      String wanted = (plain ? "" : name.getPrefix() + "_") + name.getLocalPart();
      String free = wanted;
      for (int repeat = 2; !taken.add(free); repeat++) {
        free = wanted + "_" + repeat;
      }
      known = new XmlName(free);
      known.localName = name.getLocalPart();
      known.namespace = name.getNamespaceURI();
      members.put(name, known);
    }
    return known;
  }
}
