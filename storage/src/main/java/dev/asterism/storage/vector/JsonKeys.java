package dev.asterism.storage.vector;

import dev.asterism.storage.json.JsonOrder;
import dev.asterism.storage.type.Layout;

/** The keys of {@code JSONB}, in which numbers are equal whatever their scale. */
final class JsonKeys implements KeyForm {
    static final KeyForm FORM = new JsonKeys();

    @Override
    public FlatVector keys(FlatVector values) {
        VectorBuilder keys = new VectorBuilder(Layout.BYTES, values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                keys.appendNull();
            } else {
                byte[] key = JsonOrder.key(((BytesVector) values).getJson(row));
                keys.appendBytes(key, 0, key.length);
            }
        }
        return keys.build();
    }

    @Override
    public int compare(FlatVector values, int row, FlatVector others, int otherRow) {
        return JsonOrder.compare(((BytesVector) values).getJson(row), ((BytesVector) others).getJson(otherRow));
    }
}
