import io.jdbcstat.it.entry.Sql;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;

/** A web application of plain servlets, behind a filter that is a lambda. */
public class Pages implements ServletContextListener {
    /** Before Servlet 4.0 a filter has three abstract methods. */
    interface Guard extends Filter {
        @Override
        default void init(FilterConfig config) {}

        @Override
        default void destroy() {}
    }

    @Override
    public void contextInitialized(ServletContextEvent event) {
        ServletContext context = event.getServletContext();
        Guard guard = (request, response, chain) -> {
            Sql.send("filter");
            if (request.getParameter("deny") == null) {
                chain.doFilter(request, response);
            } else {
                ((HttpServletResponse) response).setStatus(401);
            }
        };
        FilterRegistration.Dynamic filter = context.addFilter("guard", guard);
        filter.setAsyncSupported(true);
        filter.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), false, "/orders/*");
        add(context, "/orders/*", new Orders());
        add(context, "/forward", new Forward());
        add(context, "/later", new Later());
        add(context, "/slow", new Slow());
        add(context, "/broken", new Broken());
        add(context, "/sorry", new Sorry());
        add(context, "/", new Missing());
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {}

    private static void add(ServletContext context, String mapping, HttpServlet servlet) {
        ServletRegistration.Dynamic added = context.addServlet(mapping, servlet);
        added.setAsyncSupported(true);
        added.addMapping(mapping);
    }

    public static class Orders extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) {
            Sql.send("orders");
        }
    }

    public static class Forward extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws ServletException, IOException {
            request.getRequestDispatcher("/orders/1").forward(request, response);
        }
    }

    public static class Later extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            Sql.send("before");
            AsyncContext async = request.startAsync();
            if (request.getParameter("at_once") != null) {
                async.start(() -> {
                    Sql.send("started");
                    async.dispatch("/orders/2");
                });
                return;
            }
            new Thread(() -> {
                        Sql.send("elsewhere");
                        async.dispatch("/orders/2");
                    })
                    .start();
        }
    }

    /** Goes asynchronous for 300 ms, as often as asked, and then ends in the way that is asked. */
    public static class Slow extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            Sql.send("slow");
            String then = request.getParameter("then");
            if (then.equals("answer")) {
                return;
            }
            AsyncContext async = request.startAsync();
            if (then.equals("time_out")) {
                async.setTimeout(300);
                return;
            }
            async.start(() -> {
                try {
                    Thread.sleep(300);
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                if (then.equals("complete")) {
                    async.complete();
                } else {
                    async.dispatch("/slow?then=" + (then.equals("dispatch") ? "answer" : "dispatch"));
                }
            });
        }
    }

    public static class Broken extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            Sql.send("broken");
            throw new IllegalStateException("broken on purpose");
        }
    }

    public static class Sorry extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) {
            Sql.send("sorry");
        }
    }

    public static class Missing extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.sendError(404);
        }
    }
}
