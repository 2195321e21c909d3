package io.jdbcstat.publish;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Option;
import io.jdbcstat.publish.background.Exporter;
import io.jdbcstat.publish.background.StartupGate;
import io.jdbcstat.publish.http.HttpListener;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** {@code http}: opens the listener off the application's start-up, since its host may need a name server. */
final class HttpExporter extends Exporter {
    private final InetSocketAddress address;
    private final Controls pipeline;
    private final StartupGate gate;
    private @Nullable HttpListener listener;

    HttpExporter(InetSocketAddress address, Controls pipeline, StartupGate gate, Log log) {
        super(Option.HTTP, address.getHostString() + ":" + address.getPort(), RARELY, log);
        this.address = address;
        this.pipeline = pipeline;
        this.gate = gate;
    }

    @Override
    protected void begin() {
        try {
            listener = HttpListener.start(address, pipeline, log);
        } finally {
            gate.listenerSettled(listener == null ? pipeline : listener.controls());
        }
    }

    @Override
    protected void finish() {
        if (listener != null) {
            listener.close();
        }
    }
}
