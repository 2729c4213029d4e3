package org.loombench.benchbase;

import java.io.StringWriter;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.loombench.config.XmlElement;
import org.loombench.support.Secrets;
import org.loombench.support.Words;

/** Writes a config back without its connection's details. Comments go too, since old passwords linger in them. */
final class ConfigCopy {
    private static final Pattern PRIVATE =
            Pattern.compile("(?:db)?(?:type|driver)|dbname|.*(?:url|user|pass|pwd|secret|token|key|code).*");

    private ConfigCopy() {}

    static String of(XmlElement root) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter writer = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            writer.writeStartDocument("UTF-8", "1.0");
            write(writer, root, "\n");
            writer.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private static void write(XMLStreamWriter writer, XmlElement element, String indent) throws XMLStreamException {
        writer.writeCharacters(indent);
        writer.writeStartElement(element.name());
        for (Map.Entry<String, String> attribute : element.attributes().entrySet()) {
            if (isPublic(attribute.getKey())) {
                writer.writeAttribute(attribute.getKey(), Secrets.maskUrls(attribute.getValue()));
            }
        }
        writer.writeCharacters(Secrets.maskUrls(element.text()));
        for (XmlElement child : element.children()) {
            if (isPublic(child.name())) {
                write(writer, child, indent + "    ");
            }
        }
        writer.writeCharacters(element.children().isEmpty() ? "" : indent);
        writer.writeEndElement();
    }

    private static boolean isPublic(String name) {
        return !PRIVATE.matcher(Words.fold(name)).matches();
    }
}
