package dev.winnow.io.file.xml;

import com.fasterxml.aalto.stax.OutputFactoryImpl;
import java.io.StringWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamWriter2;

/** Copies the element that a cursor is at, up to its end. */
final class XmlMarkup {
  private static final XMLOutputFactory WRITERS = writers();

  private XmlMarkup() {}

  private static XMLOutputFactory writers() {
    XMLOutputFactory factory = new OutputFactoryImpl();
    factory.setProperty(XMLOutputFactory.IS_REPAIRING_NAMESPACES, true);
    return factory;
  }

  /** The element as a document of its own. */
  static String of(XmlCursor cursor) throws XMLStreamException {
    StringWriter text = new StringWriter();
    XMLStreamWriter2 writer = (XMLStreamWriter2) WRITERS.createXMLStreamWriter(text);
    int depth = cursor.depth();
    int event;
    writer.copyEventFromReader(cursor.event(), false);
    do {
      event = cursor.next();
      writer.copyEventFromReader(cursor.event(), false);
    } while (event != XMLStreamConstants.END_ELEMENT || cursor.depth() > depth);
    writer.close();
    return text.toString();
  }
}
