package io.jdbcstat.cli.gate;

import io.jdbcstat.cli.gate.Outcome.Status;
import io.jdbcstat.common.text.PlainText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A verdict as the XML that CI servers read: a test case for each test and endpoint. */
public final class VerdictJunit {
    /** Keeps these cases apart from the tests' own results, which have the same names. */
    private static final String SUITE = "jdbcstat";

    private final Verdict verdict;
    private final List<String> closing;
    private final XMLStreamWriter xml;

    /** Each is worked out once, for all the tests that it touches. */
    private final Map<TextChange, List<String>> changes = new HashMap<>();

    private VerdictJunit(Verdict verdict, XMLStreamWriter xml) {
        this.verdict = verdict;
        this.closing = VerdictText.closing(verdict);
        this.xml = xml;
    }

    /** The writer must encode as UTF-8. */
    public static void write(Verdict verdict, Writer out) throws IOException {
        try {
            new VerdictJunit(verdict, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out)).writeSuite();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private void writeSuite() throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeCharacters("\n");
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", SUITE);
        xml.writeAttribute("tests", Integer.toString(verdict.outcomes().size()));
        int failures = verdict.outcomes(Status.FAILED).size()
                + verdict.outcomes(Status.REWORDED).size();
        xml.writeAttribute("failures", Integer.toString(failures));
        xml.writeAttribute("errors", "0");
        xml.writeAttribute(
                "skipped", Integer.toString(verdict.outcomes(Status.NOT_RUN).size()));
        xml.writeAttribute("time", "0");
        for (Outcome outcome : verdict.outcomes()) {
            xml.writeCharacters("\n  ");
            writeCase(outcome);
        }
        xml.writeCharacters("\n  ");
        xml.writeStartElement("system-out");
        endWith(Stream.concat(Stream.of(verdict.summary()), closing.stream()).toList());
        xml.writeCharacters("\n");
        xml.writeEndElement();
        xml.writeCharacters("\n");
        xml.flush();
    }

    private void writeCase(Outcome outcome) throws XMLStreamException {
        Scope scope = outcome.scope();
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", SUITE + "." + scope.kind().word());
        xml.writeAttribute("name", legal(PlainText.line(scope.equals(Scope.RUN) ? scope.title() : scope.name())));
        xml.writeAttribute("time", "0");
        switch (outcome.status()) {
            case FAILED -> {
                List<String> lines = VerdictText.lines(outcome);
                writeFailure(lines.get(0) + ": " + lines.get(1).strip(), "more SQL than the baseline allows", outcome);
            }
            case REWORDED -> {
                List<String> lines = lines(outcome.changes().get(0));
                writeFailure(lines.get(0) + " " + lines.get(1).strip(), "a changed text", outcome);
            }
            case CHANGED, NEW -> {
                List<String> lines = new ArrayList<>(List.of(outcome.status().heading + ":"));
                lines.addAll(VerdictText.lines(outcome));
                xml.writeStartElement("system-out");
                endWith(lines);
            }
            case NOT_RUN -> {
                xml.writeEmptyElement("skipped");
                xml.writeAttribute("message", outcome.status().heading);
            }
            case SAME -> {}
        }
        xml.writeEndElement();
    }

    private List<String> lines(TextChange change) {
        return changes.computeIfAbsent(change, VerdictText::lines);
    }

    private void writeFailure(String message, String type, Outcome outcome) throws XMLStreamException {
        List<String> lines = new ArrayList<>(VerdictText.lines(outcome));
        outcome.changes().forEach(change -> lines(change).forEach(line -> lines.add("  " + line)));
        lines.addAll(closing);
        xml.writeStartElement("failure");
        xml.writeAttribute("message", legal(message));
        xml.writeAttribute("type", type);
        endWith(lines);
    }

    private void endWith(List<String> lines) throws XMLStreamException {
        xml.writeCharacters(legal(String.join("\n", lines)));
        xml.writeEndElement();
    }

    /** XML forbids two characters that a terminal does not mind. */
    private static String legal(String plain) {
        return plain.replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff");
    }
}
