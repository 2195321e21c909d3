package io.jdbcstat.publish.http;

/** The answers that the listener gives. */
enum HttpStatus {
    OK("200 OK"),
    BAD_REQUEST("400 Bad Request"),
    UNAUTHORIZED("401 Unauthorized"),
    FORBIDDEN("403 Forbidden"),
    NOT_FOUND("404 Not Found"),
    METHOD_NOT_ALLOWED("405 Method Not Allowed"),
    HEAD_TOO_LARGE("431 Request Header Fields Too Large"),
    INTERNAL_ERROR("500 Internal Server Error"),
    UNAVAILABLE("503 Service Unavailable");

    final String line;

    HttpStatus(String codeAndReason) {
        line = "HTTP/1.1 " + codeAndReason;
    }
}
