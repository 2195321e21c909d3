package io.jdbcstat.publish.jmx;

import io.jdbcstat.aggregate.control.Controls;
import io.jdbcstat.common.log.Log;
import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;

/**
 * Registers the bean, but not too early. Creating the platform MBean server starts {@code java.util.logging} and picks
 * the server's builder, both of which an application may want to choose in {@code main}.
 */
public final class JmxPublisher {
    public static final String OBJECT_NAME = "jdbcstat:type=Statements";

    /** In the bean's descriptor, where a client learns the agent's release without a snapshot. */
    public static final String VERSION_FIELD = "agentVersion";

    private final Controls controls;
    private final Log log;
    private boolean creationFailed;

    public JmxPublisher(Controls controls, Log log) {
        this.controls = controls;
        this.log = log;
    }

    /** Registers if JDBC was used or the platform server exists. True when no more calls are needed. One thread only. */
    public boolean poll(boolean jdbcUsed) {
        try {
            if (!(jdbcUsed && createPlatformServer()) && !platformServerExists()) {
                return false;
            }
            ManagementFactory.getPlatformMBeanServer()
                    .registerMBean(new StatementsBean(controls, log), new ObjectName(OBJECT_NAME));
        } catch (InstanceAlreadyExistsException e) {
            log.warn("cannot register the MBean " + OBJECT_NAME + ": the name is taken");
        } catch (JMException | RuntimeException e) {
            log.warn("cannot register the MBean " + OBJECT_NAME + ": " + e);
        }
        return true;
    }

    private boolean createPlatformServer() {
        if (creationFailed) {
            return false;
        }
        // A custom builder is looked up through the context loader, and ours cannot see the application.
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        try {
            ManagementFactory.getPlatformMBeanServer();
        } catch (JMRuntimeException builderNotVisible) {
            creationFailed = true;
            log.warn("the MBean waits until the application creates the platform MBean server: "
                    + builderNotVisible.getMessage());
        } finally {
            thread.setContextClassLoader(own);
        }
        return !creationFailed;
    }

    /** An application may have servers of its own; only the platform's comes with the JVM's beans. */
    private static boolean platformServerExists() throws JMException {
        for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
            if (server.isRegistered(new ObjectName(ManagementFactory.CLASS_LOADING_MXBEAN_NAME))) {
                return true;
            }
        }
        return false;
    }
}
