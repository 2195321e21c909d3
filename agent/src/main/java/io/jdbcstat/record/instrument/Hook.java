package io.jdbcstat.record.instrument;

import org.jspecify.annotations.Nullable;

/** The kinds of advice, and the methods that get each. */
enum Hook {
    QUERY("QueryAdvice"),
    UPDATE("UpdateAdvice"),
    EXECUTE("ExecuteAdvice"),
    BATCH("BatchAdvice"),
    SET_UP("SetUpAdvice"),
    FETCH_SIZE("FetchSizeAdvice"),
    RESULT_SET("ResultSetAdvice"),
    CURSOR("CursorAdvice"),
    UPDATE_COUNT("UpdateCountAdvice"),
    MORE_RESULTS("MoreResultsAdvice"),
    NEXT("NextAdvice"),
    CLOSE("CloseAdvice"),
    STATEMENT_CLOSE("StatementCloseAdvice"),
    CONNECT("ConnectAdvice"),
    PREPARE("PrepareAdvice"),
    CONNECTION("ConnectionAdvice"),
    XA("XaAdvice"),
    COPY_START("CopyStartAdvice"),
    COPY_DATA("CopyDataAdvice"),
    COPY_END("CopyEndAdvice"),
    DRIVER_CALL("DriverCallAdvice"),
    BORROW("BorrowAdvice"),
    RELEASE("ReleaseAdvice");

    private static final String PACKAGE = "io.jdbcstat.record.advice.";
    private static final String SQL_FIRST = "(Ljava/lang/String;";

    /** By name, so that only the advice in use is ever loaded. */
    final String adviceClass;

    Hook(String adviceClass) {
        this.adviceClass = PACKAGE + adviceClass;
    }

    /** The advice for a public method of a class in this role, if any. */
    static @Nullable Hook of(Role role, String name, String descriptor) {
        return switch (role) {
            case DRIVER ->
                name.equals("connect") && descriptor.startsWith(SQL_FIRST + "Ljava/util/Properties;)L")
                        ? CONNECT
                        : null;
            case CONNECTION -> ofConnection(name, descriptor);
            case STATEMENT -> ofStatement(name, descriptor);
            case RESULT_SET -> ofResultSet(name, descriptor);
            case DATABASE_METADATA -> isMetadataQuery(name, descriptor) ? DRIVER_CALL : null;
            case RESULT_METADATA -> isColumnLookUp(name) ? DRIVER_CALL : null;
            // Druid's returns a class of its own.
            case DATA_SOURCE -> name.equals("getConnection") && descriptor.contains(")L") ? BORROW : null;
            case POOLING -> opensOrResets(name) ? DRIVER_CALL : null;
            case XA_RESOURCE -> ofXaResource(name, descriptor);
            case COPY -> ofCopy(name, descriptor);
        };
    }

    private static @Nullable Hook ofXaResource(String name, String descriptor) {
        return switch (name + descriptor.replace("Ljavax/transaction/xa/Xid;", "X")) {
            case "start(XI)V", "end(XI)V", "prepare(X)I", "commit(XZ)V", "rollback(X)V", "recover(I)[X", "forget(X)V" ->
                XA;
            default -> null;
        };
    }

    private static @Nullable Hook ofCopy(String name, String descriptor) {
        return switch (name) {
            case "copyIn", "copyOut" -> descriptor.startsWith(SQL_FIRST + ")L") ? COPY_START : null;
            case "writeToCopy", "flushCopy", "endCopy", "readFromCopy" -> COPY_DATA;
            case "handleCommandStatus" -> descriptor.equals(SQL_FIRST + ")V") ? COPY_END : null;
            case "cancelCopy" -> descriptor.equals("()V") ? COPY_END : null;
            default -> null;
        };
    }

    private static @Nullable Hook ofStatement(String name, String descriptor) {
        boolean bare = descriptor.startsWith("()");
        boolean executes = bare || descriptor.startsWith(SQL_FIRST);
        char returned = descriptor.charAt(descriptor.indexOf(')') + 1);
        boolean count = returned == 'I' || returned == 'J';
        return switch (name) {
            case "executeQuery" -> executes && returned == 'L' ? QUERY : null;
            case "executeUpdate", "executeLargeUpdate" -> executes && count ? UPDATE : null;
            case "execute" -> executes && returned == 'Z' ? EXECUTE : null;
            case "executeBatch", "executeLargeBatch" -> bare && returned == '[' ? BATCH : null;
            case "addBatch" -> bare || descriptor.equals(SQL_FIRST + ")V") ? SET_UP : null;
            case "clearBatch" -> bare ? SET_UP : null;
            case "setFetchSize" -> descriptor.equals("(I)V") ? FETCH_SIZE : null;
            case "getResultSet" -> bare && returned == 'L' ? RESULT_SET : null;
            case "getObject" -> returned == 'L' ? CURSOR : null;
            case "getUpdateCount", "getLargeUpdateCount" -> bare && count ? UPDATE_COUNT : null;
            case "getMoreResults" -> MORE_RESULTS;
            case "getMetaData", "getParameterMetaData", "getGeneratedKeys" -> DRIVER_CALL;
            case "close" -> bare ? STATEMENT_CLOSE : null;
            default -> null;
        };
    }

    private static @Nullable Hook ofConnection(String name, String descriptor) {
        boolean returnsObject = descriptor.charAt(descriptor.indexOf(')') + 1) == 'L';
        // Vendors add their own, such as MySQL's clientPrepareStatement.
        boolean prepares = name.endsWith("repareStatement") || name.endsWith("repareCall");
        if (returnsObject && (name.equals("createStatement") || (prepares && descriptor.startsWith(SQL_FIRST)))) {
            return PREPARE;
        }
        return switch (name) {
            case "commit", "close" -> descriptor.equals("()V") ? CONNECTION : null;
            case "abort" -> descriptor.equals("(Ljava/util/concurrent/Executor;)V") ? CONNECTION : null;
            case "rollback",
                    "setAutoCommit",
                    "isValid",
                    "setSavepoint",
                    "releaseSavepoint",
                    "getSchema",
                    "setSchema",
                    "getCatalog",
                    "setCatalog",
                    "getTransactionIsolation",
                    "setTransactionIsolation",
                    "isReadOnly",
                    "setReadOnly",
                    "getMetaData",
                    "getClientInfo",
                    "setClientInfo",
                    "createArrayOf",
                    "createStruct" -> CONNECTION;
            default -> null;
        };
    }

    private static @Nullable Hook ofResultSet(String name, String descriptor) {
        return switch (name) {
            case "next" -> descriptor.equals("()Z") ? NEXT : null;
            case "close" -> descriptor.equals("()V") ? CLOSE : null;
            case "updateRow", "insertRow", "deleteRow", "refreshRow", "moveToInsertRow" -> DRIVER_CALL;
            default -> null;
        };
    }

    private static boolean opensOrResets(String name) {
        return name.equals("close") || (name.startsWith("get") && name.endsWith("Connection"));
    }

    private static boolean isMetadataQuery(String name, String descriptor) {
        return name.startsWith("get")
                || (descriptor.endsWith(")Z") && !name.equals("equals") && !name.equals("isWrapperFor"));
    }

    /** pgjdbc and MySQL's driver read these from the catalog. */
    private static boolean isColumnLookUp(String name) {
        return name.startsWith("is")
                ? !name.equals("isWrapperFor")
                : name.startsWith("get") && !name.equals("getColumnCount");
    }
}
