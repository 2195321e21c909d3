import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.jdbcstat.it.entry.Sql;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A server, and a client that calls it after a line on standard input. */
public class OnGrpc {
    private static final MethodDescriptor<String, String> LIST = method("List", MethodType.UNARY);
    private static final MethodDescriptor<String, String> UPLOAD = method("Upload", MethodType.CLIENT_STREAMING);

    private record Observer(Consumer<String> each, Runnable end) implements StreamObserver<String> {
        @Override
        public void onNext(String message) {
            each.accept(message);
        }

        @Override
        public void onError(Throwable failure) {
            end.run();
        }

        @Override
        public void onCompleted() {
            end.run();
        }
    }

    private static MethodDescriptor<String, String> method(String name, MethodType type) {
        MethodDescriptor.Marshaller<String> text = new MethodDescriptor.Marshaller<>() {
            @Override
            public InputStream stream(String message) {
                return new ByteArrayInputStream(message.getBytes());
            }

            @Override
            public String parse(InputStream in) {
                return "";
            }
        };
        return MethodDescriptor.newBuilder(text, text).setType(type).setFullMethodName("shop.Orders/" + name).build();
    }

    private static void answer(StreamObserver<String> response) {
        response.onNext("");
        response.onCompleted();
    }

    public static void main(String[] arguments) throws Exception {
        ExecutorService handlers = Executors.newFixedThreadPool(2);
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
                .executor(handlers)
                .addService(ServerServiceDefinition.builder("shop.Orders")
                        .addMethod(LIST, ServerCalls.asyncUnaryCall((request, response) -> {
                            Sql.send("list");
                            CompletableFuture.runAsync(() -> Sql.send("more")).thenRun(() -> answer(response));
                        }))
                        .addMethod(UPLOAD, ServerCalls.asyncClientStreamingCall(
                                response -> new Observer(part -> Sql.send("part"), () -> answer(response))))
                        .build())
                .build()
                .start();
        ManagedChannel channel = NettyChannelBuilder.forAddress("127.0.0.1", server.getPort()).usePlaintext().build();
        System.out.println("ready");
        System.in.read();

        for (int i = 0; i < 3; i++) {
            ClientCalls.blockingUnaryCall(channel, LIST, CallOptions.DEFAULT, "secret");
        }
        Semaphore done = new Semaphore(0);
        Observer answers = new Observer(message -> {}, done::release);
        ClientCalls.asyncUnaryCall(channel.newCall(method("secret", MethodType.UNARY), CallOptions.DEFAULT), "", answers);
        StreamObserver<String> parts = ClientCalls.asyncClientStreamingCall(channel.newCall(UPLOAD, CallOptions.DEFAULT), answers);
        for (int i = 0; i < 4; i++) {
            parts.onNext("secret");
            Thread.sleep(20);
        }
        parts.onCompleted();
        done.acquire(2);
        server.shutdown().awaitTermination();
        handlers.shutdown();
        handlers.awaitTermination(1, TimeUnit.MINUTES);
        System.exit(0);
    }
}
