import java.io.File;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.ErrorPage;

/** Serves {@link Pages} on the given port, until standard input ends. */
public class OnTomcat {
    public static void main(String[] arguments) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setPort(Integer.parseInt(arguments[0]));
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context context = tomcat.addContext("", new File(".").getAbsolutePath());
        context.addApplicationListener(Pages.class.getName());
        Tomcat.addServlet(context, "jsp", new Pages.Orders());
        context.addServletMappingDecoded("/views/*", "jsp", true);
        ErrorPage page = new ErrorPage();
        page.setLocation("/sorry");
        context.addErrorPage(page);
        tomcat.start();
        System.out.println("ready");
        System.in.read();
        tomcat.stop();
        tomcat.destroy();
    }
}
