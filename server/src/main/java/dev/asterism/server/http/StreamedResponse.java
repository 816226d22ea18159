package dev.asterism.server.http;

import dev.asterism.server.query.QueryService;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;

/** A response that is written in pieces. Each write waits until the client has taken it. */
record StreamedResponse(Response response) implements QueryService.Output {
    @Override
    public void begin(int status, String contentType) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
        // Without chunks, a response that breaks off would look whole.
        response.getHeaders().put(HttpHeader.TRANSFER_ENCODING, "chunked");
    }

    @Override
    public void write(String text, boolean last) throws IOException {
        Content.Sink.write(response, last, ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
    }
}
