package dev.asterism.server.session;

import java.util.function.BooleanSupplier;

/**
 * Who sent a request.
 *
 * @param user who logged in; empty on a server without logins
 * @param socketOpen tells, at any later time, whether the socket that the request came by is still open
 */
public record Caller(String user, BooleanSupplier socketOpen) {}
