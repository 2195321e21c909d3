package io.jdbcstat.stats.format;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.jdbcstat.common.text.PlainText;
import io.jdbcstat.stats.SampleSnapshots;
import io.jdbcstat.stats.Snapshot;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvDumpTest {
    private static List<NamedCsvRecord> writeAndRead(Snapshot snapshot) throws IOException {
        StringWriter out = new StringWriter();
        CsvDump.write(snapshot.statements(), out);
        assertThat(out.toString()).hasLineCount(snapshot.statements().size() + 1);
        try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(out.toString())) {
            return reader.stream().toList();
        }
    }

    @Test
    void rowsHoldTheSnapshotsColumns() throws IOException {
        assertThat(writeAndRead(SampleSnapshots.shop()).get(1).getFieldsAsMap())
                .containsEntry("query", "update stock set left = left - ? where id = ?")
                .containsEntry("calls", "1200")
                .containsEntry("total_exec_time", "25200")
                .containsEntry("total_cpu_time", "")
                .containsEntry("errors_by_sqlstate", "40001=7")
                .containsEntry("call_site", "com.shop.Checkout.pay(Checkout.java:77)");
    }

    @Test
    void hostileTextStaysInItsCell() throws IOException {
        NamedCsvRecord row = writeAndRead(SampleSnapshots.hostile()).get(0);
        for (String column : List.of("db", "user", "query", "call_site")) {
            assertThat(row.getField(column)).isEqualTo("'" + PlainText.line(SampleSnapshots.HOSTILE));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1", "+1", "-1", "@a", "  =1", "\"=1", "＝1"})
    void formulaIsDisarmedWhereverACellCouldStart(String formula) {
        assertThat(CsvDump.cell(formula)).isEqualTo("'" + formula);
        assertThat(CsvDump.cell("a;" + formula)).isEqualTo("a;'" + formula);
    }

    @Test
    void numbersAndHarmlessTextAreLeftAlone() {
        assertThat(CsvDump.cell(-1e-7)).isEqualTo("-0.0000001");
        assertThat(CsvDump.cell("a = -b; c")).isEqualTo("a = -b; c");
        assertThat(CsvDump.cell("\t=1")).isEqualTo("\\t=1");
    }
}
