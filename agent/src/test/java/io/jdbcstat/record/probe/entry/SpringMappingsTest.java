package io.jdbcstat.record.probe.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpringMappingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {GET [/a], params [x]};                  {GET [/a]};           ' params [x]'
            {GET /a, params [x]};                    {GET /a, params [y]}; ' params [x]'
            {[GET, POST] [/b || /a], headers [v=2]}; {POST [/a]};          ' headers [v=2]'
            {GET [/a], produces [text/csv]};         { [/a]};              ' produces [text/csv]'
            {GET [/a], produces [text/csv]};         {POST [/a]};          ''
            {GET [/a], produces [text/csv]};         {GET [/a/b]};         ''
            {GET [/a]};                              {GET [/a], params [x]}; ''
            """)
    void onlyAHandlerThatSharesItsRouteShowsItsConditions(String own, String other, String conditions) {
        Object handler = new Object();
        SpringMappings mappings = new SpringMappings();
        assertThat(mappings.conditionsOf(handler)).isNull();
        assertThat(mappings.learn(handler, Map.of(own, handler, other, new Object())))
                .isEqualTo(conditions);
        assertThat(mappings.conditionsOf(handler)).isEqualTo(conditions);
    }
}
